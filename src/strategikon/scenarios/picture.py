"""A built picture: the shapes and anchors of a map. It may come from anyone, so all of it is checked."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

MOST_PLACES = 300

Distance = Annotated[int, Field(ge=-50_000, le=50_000)]
Point = tuple[Distance, Distance]
Name = Annotated[str, Field(min_length=1, max_length=100)]
# SVG path data, of straight lines only.
Lines = Annotated[str, Field(pattern=r"^[Mlz0-9 -]*$", max_length=600_000)]
Colour = Literal[
    "crimson", "azure", "green", "purple", "gold", "black", "orange", "teal", "rose", "brown", "olive", "navy"
]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Label(Part):
    lines: tuple[Name, ...] = Field(min_length=1, max_length=3)
    at: Point  # its middle
    size: int = Field(ge=1, le=200)
    angle: int = Field(default=0, ge=-90, le=90)


class Place(Part):
    sea: bool = False
    outline: Lines
    label: Label
    code: Label | None = None  # stands in for the label on a small screen
    spots: tuple[Point, ...] = Field(min_length=1, max_length=12)  # where pieces stand, the best first
    coasts: dict[Name, Point] = Field(
        default={}, max_length=12
    )  # where a fleet stands, by a key such as STP/SC
    city: Point | None = None
    notes: Point | None = None  # the middle of the room kept for marks


class Course(Part):
    """The way that a route runs between two cities."""

    ends: tuple[Name, Name]
    line: Lines


class Picture(Part):
    format: Literal[1]
    kind: Literal["board", "campaign", "diagram"]
    width: int = Field(ge=300, le=50_000)
    height: int = Field(ge=300, le=50_000)
    note: str = Field(default="", max_length=200)
    colours: dict[Name, Colour] = Field(default={}, max_length=50)  # by seat
    places: dict[Name, Place] = Field(max_length=MOST_PLACES)
    wilds: Lines = ""  # land that is out of play
    lakes: Lines = ""
    shore: Lines = ""
    graticule: Lines = ""
    canals: Lines = ""
    straits: Lines = ""
    frontiers: dict[Name, Lines] = Field(default={}, max_length=12)  # by seat
    courses: tuple[Course, ...] = Field(default=(), max_length=2000)
