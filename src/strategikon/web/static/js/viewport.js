// Panning and zooming the map, by fingers, mouse or keys.

const CLOSEST = 8; // times the size at which the whole map fits
const SLOP = 6; // pixels that a tap may wander
const KEYS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEY_STEP = 60;

export class Viewport {
  #pointers = new Map();
  #travelled = 0;

  constructor(frame, onTap) {
    this.frame = frame;
    const { width, height } = this.svg.viewBox.baseVal;
    Object.assign(this, { width, height, x: width / 2, y: height / 2, zoom: 1 });
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (e) => this.#pointers.delete(e.pointerId));
    frame.addEventListener("click", (event) => this.#travelled <= SLOP && onTap(event.target));
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    frame.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => this.draw()).observe(frame);
  }

  get svg() {
    return this.frame.firstElementChild;
  }

  /** Pixels to a unit of the map. */
  get scale() {
    return this.zoom * Math.min(this.frame.clientWidth / this.width, this.frame.clientHeight / this.height);
  }

  draw() {
    if (!this.scale) return;
    const [across, down] = [this.frame.clientWidth / this.scale, this.frame.clientHeight / this.scale];
    this.x = within(this.x, across, this.width);
    this.y = within(this.y, down, this.height);
    this.svg.setAttribute("viewBox", `${this.x - across / 2} ${this.y - down / 2} ${across} ${down}`);
  }

  /** Fill the frame, at no less than a scale at which the map can be read, with a point in the middle. */
  open(leastScale, [x, y] = [this.x, this.y]) {
    const filling = Math.max(this.frame.clientWidth / this.width, this.frame.clientHeight / this.height);
    Object.assign(this, { x, y, zoom: (this.zoom * Math.max(leastScale, filling)) / this.scale });
    this.draw();
  }

  /** The point under the given pixel stays where it is. */
  zoomBy(factor, pixel) {
    const box = this.frame.getBoundingClientRect();
    const [dx, dy] = pixel ? [pixel[0] - box.left - box.width / 2, pixel[1] - box.top - box.height / 2] : [0, 0];
    const before = this.scale;
    this.zoom = Math.min(CLOSEST, Math.max(1, this.zoom * factor));
    this.x += dx / before - dx / this.scale;
    this.y += dy / before - dy / this.scale;
    this.draw();
  }

  #panBy(dx, dy) {
    this.x -= dx / this.scale;
    this.y -= dy / this.scale;
    this.draw();
  }

  #press(event) {
    if (event.button !== 0) return;
    this.#travelled = this.#pointers.size ? Infinity : 0;
    this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
  }

  #drag(event) {
    const [was, now] = [this.#pointers.get(event.pointerId), [event.clientX, event.clientY]];
    if (!was) return;
    const other = [...this.#pointers.values()].find((point) => point !== was);
    this.#pointers.set(event.pointerId, now);
    this.#travelled += distance(was, now);
    this.#panBy((now[0] - was[0]) / this.#pointers.size, (now[1] - was[1]) / this.#pointers.size);
    if (other && distance(was, other)) {
      this.zoomBy(distance(now, other) / distance(was, other), [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
    }
  }

  #wheel(event) {
    event.preventDefault();
    this.zoomBy(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), [event.clientX, event.clientY]);
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in KEYS) this.#panBy(...KEYS[event.key].map((sign) => sign * KEY_STEP));
    else if (["+", "=", "-"].includes(event.key)) this.zoomBy(event.key === "-" ? 0.8 : 1.25);
    else return;
    event.preventDefault();
  }
}

function within(middle, seen, whole) {
  return seen >= whole ? whole / 2 : Math.min(whole - seen / 2, Math.max(seen / 2, middle));
}

function distance(from, to) {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}
