/* exported List */
/* global byId, html, count, noun, moveByKey, isWithin, shortName, splitName, parameters */
/* global formerName, search, showStory */
// The entries, by change, package and search. Only the rows in view are elements.

const SINCE = 'since the compile before this run';
// The first three have what the verdict counts. The next two are shown only if they have anything.
const TABS = [
  {key: 'added', title: 'Added', has: state => state.changes.includes('added'),
    note: `added ${SINCE}`},
  {key: 'lost', title: 'Lost', has: state => state.changes.includes('lost'), note: `lost ${SINCE}`},
  {key: 'carried', title: 'Carried', has: state => state.changes.includes('carried'),
    note: `carried ${SINCE}`},
  {key: 'other', title: 'Not counted', isRare: true,
    has: state => state.hasChanged && !state.changes.length && !state.isUnbound,
    note: `changed ${SINCE} in ways that the thresholds do not count, as by not being hot`},
  {key: 'unbound', title: 'Unbound', isRare: true, has: state => state.isUnbound,
    note: 'missing from this minified build, as when inlined. They stay in the profile, ' +
      'and count only once, as lost, if they were there at the last compile'},
  {key: 'all', title: 'All', has: () => true, note: 'present and past'},
];
const SPARE_ROWS = 8;

class List {
  // `onChange` gets the fields of the view that have changed, and any gesture.
  constructor(runtime, onChange) {
    Object.assign(this, {runtime, onChange, element: byId('list')});
    this.element.addEventListener('scroll', () => this.drawRows());
    this.element.addEventListener('keydown', event => this.pressInList(event));
    this.element.addEventListener('click', event => {
      const row = event.target.closest('.row');
      if (row) {
        onChange({entry: this.shown[row.getAttribute('aria-posinset') - 1]});
      }
    });
    byId('search').addEventListener('input', () =>
      onChange({search: byId('search').value, entry: null}, 'typing'));
    byId('search').addEventListener('keydown', event => {
      if (event.key === 'ArrowDown' || event.key === 'Enter') {
        event.preventDefault();
        this.element.focus();
      }
    });
  }

  openTab(tab, gesture) {
    const keeps = this.chosen && tab.has(this.chosen.state);
    this.onChange({tab: tab.key, entry: keeps ? this.chosen : null}, gesture);
    byId(`tab-${tab.key}`).focus();
  }

  makeTab(tab) {
    const element = html('button', {id: `tab-${tab.key}`, class: tab.key, role: 'tab',
      'aria-controls': 'panel'}, tab.title, html('span', {}));
    element.addEventListener('click', () => this.openTab(tab));
    element.addEventListener('keydown', event => {
      const to = moveByKey(event, {ArrowLeft: -1, ArrowRight: 1}, this.tabs.indexOf(tab),
        this.tabs.length);
      if (to !== null) {
        this.openTab(this.tabs[to], 'tabs');
      }
    });
    return element;
  }

  find(entries, scope, text) {
    if (entries !== this.entries) {
      this.tabs = TABS.filter(tab => !tab.isRare || entries.some(({state}) => tab.has(state)));
      byId('tabs').replaceChildren(...this.tabs.map(tab => this.makeTab(tab)));
    }
    const matches = search(entries, text, this.runtime);
    const within = matches.filter(entry => isWithin(entry.name.type.leaf, scope));
    Object.assign(this, {entries, scope, text, outside: matches.length - within.length,
      found: new Map(this.tabs.map(tab => [tab, within.filter(({state}) => tab.has(state))]))});
  }

  // The tab that was asked for, unless it lacks the chosen entry. Until one is asked for, it is the
  // first that has anything.
  chooseTab(key) {
    const asked = this.tabs.filter(tab => tab.key === key);
    const usual = this.tabs.filter(tab => !tab.isRare);
    return [...asked, ...usual].find(tab => this.found.get(tab).includes(this.chosen)) ||
      asked[0] || usual.find(tab => this.found.get(tab).length) || usual.pop();
  }

  // `chosen` is the entry that the view names, if the run has it.
  show(entries, scope, view, chosen) {
    const text = view.search || '';
    if (entries !== this.entries || scope !== this.scope || text !== this.text) {
      this.find(entries, scope, text);
    }
    this.chosen = chosen;
    const shown = this.chooseTab(view.tab);
    for (const tab of this.tabs) {
      const element = byId(`tab-${tab.key}`);
      element.lastChild.textContent = count(this.found.get(tab).length);
      element.setAttribute('aria-selected', tab === shown);
      element.tabIndex = tab === shown ? 0 : -1;
    }
    this.shown = this.found.get(shown);
    this.selected = view.entry ? this.shown.indexOf(chosen) : 0;
    byId('search').value = text;
    byId('panel').setAttribute('aria-labelledby', `tab-${shown.key}`);
    byId('found').textContent = this.describe(shown);
    showStory(view.entry ? chosen : this.shown[0], view.entry);
    this.layOut();
  }

  describe(tab) {
    const where = this.scope.parent ? ` in ${this.scope.path}` : '';
    const inAll = this.found.get(TABS[TABS.length - 1]).length;
    const outside = this.text && this.outside ? `; ${count(this.outside)} in other packages` : '';
    if (!this.shown.length) {
      return `Nothing${where}${inAll ? `; ${count(inAll)} under All` : ''}${outside}`;
    }
    const classes = this.shown.filter(entry => entry.state.isClass).length;
    const hot = this.shown.filter(entry => entry.state.isHot).length;
    const parts = [[hot, 'hot method'], [this.shown.length - classes - hot, 'other method'],
      [classes, 'class']].filter(part => part[0]).map(part => noun(...part));
    return `${parts.join(', ')}${where}, ${tab.note}${outside}`;
  }

  // Brings the selected row into view. Rows are higher in a narrow window.
  layOut() {
    this.rowHeight = parseInt(getComputedStyle(this.element).getPropertyValue('--row'), 10) || 1;
    byId('rows').style.height = `${this.shown.length * this.rowHeight}px`;
    const top = Math.max(0, this.selected) * this.rowHeight;
    const {scrollTop, clientHeight} = this.element;
    this.element.scrollTop =
      Math.min(top, Math.max(scrollTop, top + this.rowHeight - clientHeight));
    this.drawRows();
  }

  pressInList(event) {
    const page = Math.floor(this.element.clientHeight / this.rowHeight);
    const to = moveByKey(event, {ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page},
      this.selected, this.shown.length);
    if (to !== null) {
      this.onChange({entry: this.shown[to]}, 'rows');
    } else if (event.key === 'Escape') {
      byId('search').focus();
    }
  }

  makeRow(index) {
    const entry = this.shown[index];
    const {flags, isHot, isUnbound, status, changes} = entry.state;
    const [owner, last] = splitName(entry.name);
    const word = isUnbound ? 'unbound' : status;
    const row = html('div', {id: `row-${index}`, class: `row ${changes[0] || ''}`, role: 'option',
      'aria-selected': index === this.selected, 'aria-posinset': index + 1,
      'aria-setsize': this.shown.length},
    html('code', {class: isHot ? 'flags is-hot' : 'flags'}, flags),
    html('span', {class: 'name muted', title: shortName(entry.name)},
      html('b', {}, html('span', {class: 'owner clipped from-start'}, html('bdi', {}, owner)),
        html('span', {class: 'member clipped'}, last)),
      html('span', {class: 'rest clipped'}, parameters(entry.name, this.runtime),
        formerName(entry) && html('i', {}, formerName(entry)))),
    html('span', {class: 'clipped muted'}, entry.name.type.group),
    html('span', {class: `status ${word}`}, word));
    row.style.top = `${index * this.rowHeight}px`;
    return row;
  }

  drawRows() {
    const {scrollTop, clientHeight} = this.element;
    const start = Math.max(0, Math.floor(scrollTop / this.rowHeight) - SPARE_ROWS);
    const end = Math.min(this.shown.length,
      Math.ceil((scrollTop + clientHeight) / this.rowHeight) + SPARE_ROWS);
    const rows = [];
    for (let index = start; index < end; index++) {
      rows.push(this.makeRow(index));
    }
    byId('rows').replaceChildren(...rows);
    this.element.setAttribute('aria-activedescendant',
      this.shown[this.selected] ? `row-${this.selected}` : '');
  }
}
