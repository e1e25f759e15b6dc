/* exported Treemap */
/* global CHANGES, byId, html, count, noun, sum, squarify, isWithin */
// Hot methods by package. A tile fills from below with the share of it that changed.

const TILE = {gap: 2, heading: 20, leastArea: 420, mostDepth: 2, fewestOfGroup: 100};

class Treemap {
  constructor(onScope) {
    this.onScope = onScope;
    this.element = byId('treemap');
    this.element.addEventListener('keydown', event => this.press(event));
  }

  static childrenBySize(node) {
    return node.children.filter(child => child.totals.all)
      .sort((a, b) => b.totals.all - a.totals.all);
  }

  // One scope for the smallest children of a package.
  static groupSmallest(node, number) {
    const rest = Treemap.childrenBySize(node).slice(-number);
    const totals = Object.fromEntries(Object.keys(node.totals).map(key =>
      [key, sum(rest.map(child => child.totals[key]))]));
    const name = `${count(rest.length)} more`;
    return {name, path: node.path ? `${name} in ${node.path}` : name, totals, parent: node,
      children: rest, members: new Set(rest)};
  }

  // The children that are large enough to see, and one tile for all the others.
  static divide(node, box) {
    const children = Treemap.childrenBySize(node);
    const least = node.totals.all * TILE.leastArea / (box.width * box.height);
    const fewest = node.members ? TILE.fewestOfGroup : 1;
    const rest = children.filter((child, i) => i >= fewest && child.totals.all < least);
    if (rest.length < 2) {
      return children;
    }
    return [...children.slice(0, -rest.length), Treemap.groupSmallest(rest[0].parent, rest.length)]
      .sort((a, b) => b.totals.all - a.totals.all);
  }

  describe({path, totals}) {
    const changes = CHANGES.filter(key => totals[key])
      .map(key => `, ${count(totals[key])} ${key}`);
    const bytes = this.unit === 'bytes' ? ` of ${noun(totals.bytes, 'byte')}` : '';
    return `${path}: ${noun(totals.methods, 'hot method')}${bytes}${changes.join('')}`;
  }

  static label(node, box, isFrame) {
    const size = html('small', {}, count(node.totals.all));
    if (box.width < 46 && box.width >= 20 && box.height > 2 * box.width) {
      return [html('span', {class: 'clipped upright'}, node.name, ' ', size)];
    }
    if (box.width < 40 || box.height < 20) {
      return [];
    }
    return isFrame || box.height < 38 ? [html('span', {class: 'clipped'}, node.name, ' ', size)]
      : [html('span', {class: 'clipped'}, node.name), html('span', {}, size)];
  }

  addTile(node, box, depth, isInner) {
    const {gap, heading, mostDepth} = TILE;
    const isFrame = depth < mostDepth && node.children.length > 0 && !node.members &&
      box.width > 110 && box.height > 76 &&
      (depth === 0 || node.children.some(child => child.children.length));
    const description = this.describe(node);
    const element = html('button', {type: 'button', tabindex: -1, title: description,
      'aria-label': description, class: isFrame ? `tile frame ${isInner ? 'inner' : ''}` : 'tile'},
    ...Treemap.label(node, box, isFrame));
    const [x, y] = [Math.round(box.x), Math.round(box.y)];
    const width = Math.max(1, Math.round(box.x + box.width) - x - gap);
    const height = Math.max(1, Math.round(box.y + box.height) - y - gap);
    Object.assign(element.style,
      {left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px`});
    let filled = 0;
    for (const key of CHANGES) {
      filled += node.totals[key];
      element.style.setProperty(`--to-${key}`, `${100 * filled / node.totals.all}%`);
    }
    element.addEventListener('click', () => this.onScope(node));
    this.element.append(element);
    this.tiles.push({element, node, x: x + width / 2, y: y + (isFrame ? heading : height) / 2});
    if (isFrame) {
      this.addChildren(node, {x: x + 3, y: y + heading, width: width - 6 + gap,
        height: height - heading - 3 + gap}, depth + 1, !isInner);
    }
  }

  addChildren(node, box, depth, isInner) {
    const children = Treemap.divide(node, box);
    // A package that is nearly all of its parent has divided nothing yet.
    const isAlone = child => depth > 0 && child.totals.all > 0.9 * node.totals.all;
    squarify(children.map(child => child.totals.all), box).forEach((place, i) =>
      this.addTile(children[i], place, depth - isAlone(children[i]), isInner));
  }

  showCrumbs() {
    const crumbs = [];
    for (let node = this.scope; node; node = node.parent) {
      const crumb = html('button',
        node === this.scope ? {'aria-current': 'location', tabindex: -1} : {}, node.name);
      crumb.addEventListener('click', () => this.onScope(node));
      crumbs.unshift(crumb);
    }
    byId('crumbs').replaceChildren(...crumbs);
  }

  show(scope, unit) {
    const hadFocus = byId('code').contains(document.activeElement);
    const before = this.scope;
    const box = {x: 0, y: 0, width: this.element.clientWidth + TILE.gap,
      height: this.element.clientHeight + TILE.gap};
    Object.assign(this, {scope, unit, tiles: []});
    this.showCrumbs();
    this.element.replaceChildren();
    if (!this.element.clientWidth) {
      return;
    }
    if (!scope.totals.all) {
      this.element.append(html('p', {class: 'nothing'}, 'No method is hot here.'));
      return;
    }
    if (scope.children.length) {
      this.addChildren(scope, box, 0);
    } else {
      this.addTile(scope, box, 0);
    }
    const cameFrom = this.tiles.filter(tile => isWithin(before, tile.node)).pop();
    this.choose(cameFrom || this.tiles[0], hadFocus);
  }

  choose(tile, takesFocus) {
    this.tiles.forEach(one => { one.element.tabIndex = one === tile ? 0 : -1; });
    if (takesFocus) {
      tile.element.focus({preventScroll: true});
    }
  }

  // The nearest tile in a direction, where a step aside costs more than one ahead.
  neighbour(from, [dx, dy]) {
    const cost = tile => {
      const ahead = (tile.x - from.x) * dx + (tile.y - from.y) * dy;
      const aside = Math.abs((tile.x - from.x) * dy + (tile.y - from.y) * dx);
      return ahead > 0 ? ahead + 2 * aside : Infinity;
    };
    return this.tiles.reduce((best, tile) => cost(tile) < cost(best) ? tile : best, from);
  }

  press(event) {
    const direction =
      {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}[event.key];
    if (direction && !event.altKey) {
      const from = this.tiles.find(tile => tile.element === event.target);
      this.choose(this.neighbour(from, direction), true);
      event.preventDefault();
    } else if ((event.key === 'Escape' || event.key === 'Backspace') && this.scope.parent) {
      this.onScope(this.scope.parent);
    }
  }
}
