// Dragging a piece, picking a target and zooming. A drag only follows the costs that Python wrote on the squares.
const DRAG_AFTER_PX = 6;
const COST_NEEDS_PX = 48;
const MOST_ZOOM = 5;

function squareAt(grid, { clientX, clientY }) {
  const { left, top, width, height } = grid.getBoundingClientRect();
  const [x, y, columns, rows] = grid.firstChild.getAttribute("viewBox").split(" ").map(Number);
  const column = x + Math.floor(((clientX - left) / width) * columns);
  return squareNamed(grid, `${column} ${y + Math.floor(((clientY - top) / height) * rows)}`);
}

function squareNamed(grid, name) {
  const [x, y] = name?.split(" ") ?? [];
  return grid.querySelector(`[data-cost][data-x="${CSS.escape(x)}"][data-y="${CSS.escape(y)}"]`);
}

function showPath(grid, token, end) {
  for (const square of grid.querySelectorAll("[data-path]")) square.removeAttribute("data-path");
  for (let square = end; square && !square.hasAttribute("data-path"); square = squareNamed(grid, square.dataset.via))
    square.setAttribute("data-path", "");
  token.dataset.dragged = end?.dataset.cost ?? "";
  token.toggleAttribute("data-high", end?.offsetTop - grid.parentElement.scrollTop < COST_NEEDS_PX);
}

function drag(token, start) {
  const grid = token.parentElement;
  const over = new AbortController();
  let end;
  const follow = (event) => {
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (end === undefined && Math.hypot(across, down) < DRAG_AFTER_PX) return;
    const square = squareAt(grid, event);
    if (square !== end) showPath(grid, token, square);
    end = square;
    token.style.translate = `${across}px ${down}px`;
  };
  const drop = ({ type }) => {
    over.abort();
    if (end === undefined) return;
    showPath(grid, token, null);
    delete token.dataset.dragged;
    token.style.removeProperty("translate");
    if (type === "pointerup") end?.click();
    // The browser follows a drag with a click on the piece, which would inspect it.
    const swallow = (event) => event.stopPropagation();
    addEventListener("click", swallow, { capture: true });
    setTimeout(() => removeEventListener("click", swallow, { capture: true }));
  };
  token.setPointerCapture(start.pointerId);
  token.addEventListener("pointermove", follow, { signal: over.signal });
  for (const type of ["pointerup", "pointercancel"]) token.addEventListener(type, drop, { signal: over.signal });
}

/** The point at `x` and `y` in the window stays where it is. A redraw leaves `frame` alone, so that holds the zoom. */
function zoom(frame, board, factor, x, y) {
  const before = board.firstChild.getBoundingClientRect();
  // The styles never shrink a board that fits, so its zoom is measured and not remembered.
  frame.style.removeProperty("--rb-zoom");
  const now = before.width / board.firstChild.getBoundingClientRect().width;
  frame.style.setProperty("--rb-zoom", Math.min(now * factor, MOST_ZOOM));
  const after = board.firstChild.getBoundingClientRect();
  const scale = after.width / before.width;
  board.scrollBy(after.left + (x - before.left) * scale - x, after.top + (y - before.top) * scale - y);
}

const middleOf = ({ left, top, width, height }) => [left + width / 2, top + height / 2];

/** A token stands for one option of the open form. */
function pick(frame, { pick: name, option }) {
  const controls = [...frame.querySelectorAll(`.rb-action [name="${CSS.escape(name)}"]`)];
  const box = controls.find((each) => each.nodeName === "INPUT" && each.value === option);
  if (box || controls[0]?.nodeName !== "SELECT") return box?.click();
  controls[0].value = option;
  controls[0].dispatchEvent(new Event("input", { bubbles: true }));
}

export function watchBoards(frame, signal) {
  const on = (type, listener, passive = true) => frame.addEventListener(type, listener, { signal, passive });
  on("pointerdown", (event) => {
    const token = event.isPrimary && !event.button && event.target.closest("[data-drag]");
    if (token) drag(token, event);
  });
  on("click", ({ target }) => {
    const button = target.closest("[data-pick], [data-zoom]");
    if (button?.dataset.pick) pick(frame, button.dataset);
    else if (button) {
      const board = button.parentElement.previousElementSibling;
      const centre = board.querySelector(".rb-token[aria-current]") ?? board;
      zoom(frame, board, button.dataset.zoom === "in" ? 1.5 : 1 / 1.5, ...middleOf(centre.getBoundingClientRect()));
    }
  });

  // Enter presses a square, and Space taps each piece on it in turn.
  let taps = 0;
  const tapPiece = (event) => {
    const { x, y } = event.target.dataset;
    const pieces =
      x && event.key === " " && event.target.parentElement.querySelectorAll(`[data-at="${CSS.escape(`${x} ${y}`)}"]`);
    if (!pieces?.length) return;
    event.preventDefault();
    if (event.type === "keyup") pieces[taps++ % pieces.length].click();
  };
  for (const type of ["keydown", "keyup"]) on(type, tapPiece, false);

  let spread = 0;
  const pinch = ({ target, touches: [one, other] }) => {
    const board = other && target.closest(".rb-board");
    const now = board ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
    if (now && spread)
      zoom(frame, board, now / spread, (one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
    spread = now;
  };
  for (const type of ["touchstart", "touchmove", "touchend"]) on(type, pinch);
  // A trackpad's pinch arrives as the wheel with Ctrl held.
  const wheel = (event) => {
    const board = event.ctrlKey && event.target.closest(".rb-board");
    if (!board) return;
    event.preventDefault();
    zoom(frame, board, Math.exp(-event.deltaY / 100), event.clientX, event.clientY);
  };
  if (frame.dataset.kind === "tracker") on("wheel", wheel, false);
}

const lastShown = new WeakMap();

/** Scrolls just far enough to show whoever acts and whoever they pick. Until those change, the reader pans freely. */
export function keepActorInView(body) {
  const tokens = [...body.querySelectorAll('.rb-token:is([aria-current], [data-pick][aria-pressed="true"])')];
  const shown = tokens.map((token) => `${token.ariaLabel} ${token.getAttribute("style")}`).join();
  if (lastShown.get(body) === shown) return;
  lastShown.set(body, shown);
  for (const token of tokens) {
    const scroller = token.closest(".rb-board, .rb-lineup");
    const pans = scroller.scrollWidth > scroller.clientWidth || scroller.scrollHeight > scroller.clientHeight;
    if (!pans) continue;
    // A piece must be measured where it will stop.
    for (const slide of token.getAnimations()) slide.finish();
    const [inner, outer] = [token, scroller].map((each) => each.getBoundingClientRect());
    // On a map, whoever acts needs to see where they can go.
    const margin = token.matches(".rb-grid > [aria-current]") ? Math.min(outer.width, outer.height) / 4 : 4;
    const beyond = (low, high) =>
      Math.min(inner[low] - outer[low] - margin, 0) || Math.max(inner[high] - outer[high] + margin, 0);
    scroller.scrollBy(beyond("left", "right"), beyond("top", "bottom"));
  }
}
