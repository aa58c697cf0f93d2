"""DBA troops, army lists, combat and battles."""
