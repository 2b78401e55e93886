// Places nested boxes and routes the arrows between them. Each frame is laid out by itself, so a
// change inside one moves nothing inside another.
import { Graph, layout } from "@dagrejs/dagre";

/** `Shape` in scene.rs. Each comes after its parent. */
interface Shape {
  form: "Card" | "Frame" | "Dot";
  parent: number | null;
  after: number[];
}
interface Point {
  x: number;
  y: number;
}
interface Size {
  width: number;
  height: number;
}
/** Its corner counts from that of its parent's content, until all is arranged. */
interface Box extends Point, Size {
  index: number;
  inner: Box[];
  /** The arrows that lead to it. */
  arrows: { from: Box; bends: Point[] }[];
  /** How many must end before it, one after another. */
  rank: number;
}

const CARD = { width: 184, height: 42 };
const DOT = { width: 6, height: 6 };
const FRAME = { header: 28, padding: 10 };
const GAP = { beside: 12, below: 28 };
/** An arrow ends in a straight piece, under its head. */
const STEM = 7;
/** dagre gives an arrow a node in each rank that it crosses, and takes seconds for a thousand. */
const MOST_FOR_DAGRE = 600;
/** Without dagre, long arrows share so many lanes to the left of the boxes. */
const LANES = 6;
const LANE_WIDTH = 8;

self.addEventListener("message", ({ data, ports }: MessageEvent<string>) => {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A port has no origin.
  ports[0]?.postMessage(JSON.stringify(layOut(JSON.parse(data) as Shape[])));
});

/** Gives `Layout` of scene.rs. */
function layOut(shapes: Shape[]) {
  const boxes = shapes.map(({ form }, index): Box =>
    Object.assign(
      { x: 0, y: 0, index, inner: [], arrows: [], rank: 0 },
      form === "Dot" ? DOT : CARD,
    ),
  );
  const roots: Box[] = [];
  for (const box of boxes) {
    const { parent = null, after = [] } = shapes[box.index] ?? {};
    (boxes[parent ?? -1]?.inner ?? roots).push(box);
    box.arrows = after
      .flatMap((earlier) => boxes[earlier] ?? [])
      .map((from) => ({ from, bends: [] }));
    box.rank = box.arrows.reduce((rank, { from }) => Math.max(rank, from.rank + 1), 0);
  }
  const size = arrange(roots);
  // The origin is the middle of the top edge, which stays put as the graph grows.
  move(roots, { x: -size.width / 2, y: 0 });
  return {
    ...size,
    boxes: boxes.map(({ x, y, width, height }) => ({ x, y, width, height })),
    arrows: boxes.flatMap((to) =>
      to.arrows.map(({ from, bends }) => ({
        to: to.index,
        path: curve(from, bends, to),
        area: around([from, ...bends, to]),
      })),
    ),
  };
}

function arrange(boxes: Box[]): Size {
  for (const frame of boxes.filter(({ inner }) => inner.length > 0)) {
    const content = arrange(frame.inner);
    frame.width = content.width + 2 * FRAME.padding;
    frame.height = content.height + FRAME.header + FRAME.padding;
  }
  const lengths = boxes.flatMap((to) => to.arrows.map(({ from }) => Math.abs(to.rank - from.rank)));
  const work = lengths.reduce((sum, length) => sum + length, boxes.length);
  return lengths.length > 0 && work <= MOST_FOR_DAGRE ? byDagre(boxes) : inRows(boxes);
}

function move(boxes: Box[], by: Point): void {
  for (const box of boxes) {
    for (const point of [box, ...box.arrows.flatMap(({ bends }) => bends)]) {
      point.x += by.x;
      point.y += by.y;
    }
    move(box.inner, { x: box.x + FRAME.padding, y: box.y + FRAME.header });
  }
}

const id = ({ index }: Box) => `box ${index}`;

function byDagre(boxes: Box[]): Size {
  const graph = new Graph().setGraph({
    nodesep: GAP.beside,
    ranksep: GAP.below,
    edgesep: GAP.beside,
  });
  // Where no arrows cross either way, dagre puts the last that it was given on the left.
  const backwards = boxes.toReversed();
  for (const box of backwards) graph.setNode(id(box), { width: box.width, height: box.height });
  for (const to of backwards)
    for (const { from } of to.arrows.toReversed()) graph.setEdge(id(from), id(to), {});
  layout(graph);
  // dagre centres the boxes of a rank, but a short one belongs at the top, near what it waits for.
  const centre = (box: Box) => graph.node(id(box)) as Point;
  const tallest = new Map<number, number>();
  for (const box of boxes)
    tallest.set(centre(box).y, Math.max(box.height, tallest.get(centre(box).y) ?? 0));
  const edges = ({ x, y }: Point) =>
    [-0.5, 0.5].map((half) => ({ x, y: y + half * (tallest.get(y) ?? 0) }));
  for (const box of boxes) {
    box.x = centre(box).x - box.width / 2;
    box.y = edges(centre(box))[0]?.y ?? 0;
    for (const arrow of box.arrows) {
      const crossed = (graph.edge(id(arrow.from), id(box)).points as Point[]).filter(({ y }) =>
        tallest.has(y),
      );
      arrow.bends = [centre(arrow.from), ...crossed].flatMap(edges).slice(1);
    }
  }
  const { width = 0, height = 0 } = graph.graph();
  return { width, height };
}

/** For the iterations of a loop, and for a DAG that is too large for dagre. */
function inRows(boxes: Box[]): Size {
  const ranks: Box[][] = [];
  for (const box of boxes) (ranks[box.rank] ??= []).push(box);
  const columns = Math.max(3, Math.ceil(Math.sqrt(boxes.length / 2)));
  const [gap, margin] = ranks.length > 1 ? [GAP.below, LANES * LANE_WIDTH] : [GAP.beside, 0];
  const size = { width: 0, height: -gap };
  const rowEnds = new Map<Box, number>();
  for (const rank of ranks.filter(Boolean)) {
    while (rank.length > 0) {
      const row = rank.splice(0, columns);
      let x = margin;
      for (const box of row) {
        Object.assign(box, { x, y: size.height + gap });
        x += box.width + GAP.beside;
      }
      size.width = Math.max(size.width, x - GAP.beside);
      size.height += gap + Math.max(...row.map(({ height }) => height));
      for (const box of row) rowEnds.set(box, size.height);
    }
  }
  for (const to of boxes)
    for (const arrow of to.arrows)
      arrow.bends = pastRows(arrow.from, rowEnds.get(arrow.from) ?? 0, to);
  return size;
}

/** The bends that take an arrow to the end of its row, and along the margin past any rows between. */
function pastRows(from: Box, rowEnd: number, to: Box): Point[] {
  const leaving = { x: from.x + from.width / 2, y: rowEnd };
  const [first, last] = [rowEnd + GAP.below, to.y - GAP.below];
  const lane = (from.index % LANES) * LANE_WIDTH;
  return first < last ? [leaving, { x: lane, y: first }, { x: lane, y: last }] : [leaving];
}

function around(parts: (Point & Partial<Size>)[]): Point & Size {
  const across = parts.flatMap(({ x, width = 0 }) => [x, x + width]);
  const down = parts.flatMap(({ y, height = 0 }) => [y, y + height]);
  const [x, y] = [Math.min(...across), Math.min(...down)];
  return { x, y, width: Math.max(...across) - x, height: Math.max(...down) - y };
}

/** An SVG path from one's bottom edge to the other's top edge, which passes each bend vertically. */
function curve(from: Box, bends: Point[], to: Box): string {
  let last = { x: from.x + from.width / 2, y: from.y + from.height };
  let path = `M${last.x} ${last.y}`;
  for (const { x, y } of [...bends, { x: to.x + to.width / 2, y: to.y - STEM }]) {
    const middle = (last.y + y) / 2;
    path += `C${last.x} ${middle} ${x} ${middle} ${x} ${y}`;
    last = { x, y };
  }
  return `${path}v${STEM}`;
}
