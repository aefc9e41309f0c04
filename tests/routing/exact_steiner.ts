/** The length of the shortest rectilinear tree among rectangles, by Dreyfus-Wagner on the Hanan grid. */
export function exactSteinerLength(points: number[][], boxes: number[][]): number {
  const lines = (axis: number) =>
    [...new Set([...points.map((p) => p[axis]), ...boxes.flatMap((b) => [b[axis], b[axis + 2]])])].sort((a, b) =>
      a - b
    );
  const xs = lines(0), ys = lines(1), count = xs.length * ys.length;
  const open = (x: number, y: number) => !boxes.some((b) => x > b[0] && x < b[2] && y > b[1] && y < b[3]);
  const links: [number, number, number][] = [];
  xs.forEach((x, i) =>
    ys.forEach((y, j) => {
      const node = i * ys.length + j;
      if (i && open((x + xs[i - 1]) / 2, y)) links.push([node - ys.length, node, x - xs[i - 1]]);
      if (j && open(x, (y + ys[j - 1]) / 2)) links.push([node - 1, node, y - ys[j - 1]]);
    })
  );
  const [root, ...rest] = points.map(([x, y]) => xs.indexOf(x) * ys.length + ys.indexOf(y));
  const best = Array.from({ length: 1 << rest.length }, () => new Float64Array(count).fill(Infinity));
  rest.forEach((node, i) => best[1 << i][node] = 0);
  for (let set = 1; set < best.length; set++) {
    const row = best[set];
    for (let part = (set - 1) & set; part > (set ^ part); part = (part - 1) & set) {
      const a = best[part], b = best[set ^ part];
      for (let node = 0; node < count; node++) row[node] = Math.min(row[node], a[node] + b[node]);
    }
    for (let changed = true; changed; links.reverse()) {
      changed = false;
      for (const link of links) {
        const a = link[0], b = link[1], length = link[2];
        if (Math.abs(row[a] - row[b]) > length + 1e-9) {
          row[row[a] < row[b] ? b : a] = Math.min(row[a], row[b]) + length;
          changed = true;
        }
      }
    }
  }
  return best[best.length - 1][root];
}
