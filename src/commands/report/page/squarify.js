/* exported squarify */
/* global sum */
// The squarified layout of Bruls, Huizing and van Wijk.

// The longest side over the shortest, of the worst tile in a row of `area` along `side`.
function worstRatio(largest, smallest, area, side) {
  const depthSquared = (area / side) ** 2;
  return Math.max(largest / depthSquared, depthSquared / smallest);
}

// Divides a box among `sizes`, which are positive and come largest first. Returns their boxes.
function squarify(sizes, {x, y, width, height}) {
  const scale = width * height / sum(sizes);
  const areas = sizes.map(size => size * scale);
  const boxes = [];
  for (let start = 0, end = 1; start < areas.length; start = end++) {
    const side = Math.min(width, height);
    let area = areas[start];
    while (end < areas.length && worstRatio(areas[start], areas[end], area + areas[end], side) <=
           worstRatio(areas[start], areas[end - 1], area, side)) {
      area += areas[end++];
    }
    const depth = area / side;
    const isColumn = width >= height;
    let along = 0;
    for (const length of areas.slice(start, end).map(one => one / depth)) {
      boxes.push(isColumn ? {x, y: y + along, width: depth, height: length}
        : {x: x + along, y, width: length, height: depth});
      along += length;
    }
    if (isColumn) {
      x += depth;
      width -= depth;
    } else {
      y += depth;
      height -= depth;
    }
  }
  return boxes;
}
