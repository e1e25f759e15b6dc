/* exported showVerdict */
/* global byId, html, count, signed, noun, sum */
// One run's verdict, and its four numbers against their thresholds.

const REASONS = new Map([
  ['forced', '--force was given'],
  ['empty', 'there is no hot method and no class'],
  ['first-profile', 'there was no reference yet'],
  ['new-methods', 'the new hot methods reach their threshold'],
  ['new-classes', 'the new classes reach their threshold'],
  ['stale', 'too much of the reference is out of date'],
  ['small-delta', 'too little has changed'],
]);

// `parts` are [colour, amount]. The threshold stands at two thirds, until the total needs more.
function gauge(title, parts, threshold, note) {
  const total = sum(parts.map(part => part[1]));
  const percent = amount => `${100 * amount / Math.max(threshold * 1.5, total, 1)}%`;
  const track = html('div', {class: 'track', role: 'meter', 'aria-label': title,
    'aria-valuenow': Math.min(total, threshold), 'aria-valuemax': threshold,
    'aria-valuetext': `${count(total)}, threshold ${count(threshold)}`});
  for (const [tone, amount] of parts) {
    track.appendChild(html('span', {class: tone})).style.width = percent(amount);
  }
  track.appendChild(html('i', {})).style.left = percent(threshold);
  return html('div', {class: total >= threshold ? 'gauge reached' : 'gauge'},
    html('p', {}, title),
    html('p', {}, html('b', {class: 'figure'}, count(total)), ` / ${count(threshold)}`),
    track, html('p', {class: 'note'}, note));
}

function listSome(numbers, keys) {
  return keys.filter(key => numbers[key]).map(key => `${count(numbers[key])} ${key}`).join(', ');
}

const newGauge = (title, numbers) =>
  gauge(title, [['added', numbers.new]], numbers.threshold,
    listSome(numbers, ['unmatched', 'unbound']));

const staleGauge = (title, numbers) =>
  gauge(title, [['lost', numbers.leaving], ['carried', numbers.carried]],
    numbers.threshold, listSome(numbers, ['lost', 'dropped', 'expired', 'carried']));

function describeInputs(run, base) {
  const more = run.input_count - run.inputs.length;
  return `Read ${run.inputs.join(', ') || 'no fresh profile'}` +
    (more > 0 ? ` and ${count(more)} more` : '') +
    (run.skipped_count ? `, skipping ${noun(run.skipped_count, 'bad profile')}` : '') +
    (run.base ? `, onto the record of ${base ? base.label : run.base}` : '');
}

// The gauges add up from the last compile. This is the part that the run itself brought.
function describeEffect(model, {effect: {since, methods, code_bytes: bytes}, stop}) {
  if (!methods) {
    return [];
  }
  const from = model.stops.get(since);
  const parts = [listSome(methods, ['new', 'lost', 'retired', 'carried']) || 'none changed',
    bytes && `${signed(bytes)} bytes`];
  return [html('b', {}, from === stop ? 'Since the run before'
    : `Since ${from ? from.label : String(since).slice(0, 7)}`),
  `, hot methods: ${parts.filter(Boolean).join('; ')}`];
}

function showVerdict(model, run) {
  const {stop} = run;
  const which =
    stop.runs.length > 1 && ` (run ${stop.runs.indexOf(run) + 1} of ${stop.runs.length})`;
  byId('outcome').textContent = run.compiles ? 'Compile' : 'Skip';
  byId('outcome').className = run.compiles ? 'compile' : 'skip';
  byId('reason').textContent = REASONS.get(run.reason) || run.reason;
  byId('revision').replaceChildren(html('code', {title: stop.revision}, stop.label), which || '',
    ' ', html('span', {class: 'muted'}, stop.subject || ''));
  byId('gauges').replaceChildren(
    newGauge('New hot methods', run.methods), newGauge('New classes', run.classes),
    staleGauge('Stale methods', run.methods), staleGauge('Stale classes', run.classes));
  byId('effect').replaceChildren(...describeEffect(model, run));
  byId('inputs').textContent = describeInputs(run, model.stops.get(run.base));
  byId('inputs').title = byId('inputs').textContent;
}
