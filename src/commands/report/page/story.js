/* exported showStory */
/* global byId, html, count, noun, shortName */
// What `hotset explain` says of one entry.

const CAUSES = new Map([
  ['lost', 'the app no longer defines it'],
  ['shrunk', 'the shrunk app lacks it; it may be inlined, so it stays listed'],
  ['cooled', 'fresh profiles no longer have it as hot; its other flags stay'],
  ['dropped', 'the recording that was followed lacks it'],
  ['expired', 'no fresh profile held it for too long'],
  ['excluded', 'the patterns leave it out'],
]);

const STATUSES = {
  listed: 'Listed',
  pending: 'Pending until the next compile',
  leaving: 'Listed until the next compile',
  recorded: 'In the recording, of which a skip keeps nothing',
  left: 'No longer listed or pending',
};

function spellFlags(flags) {
  return [...flags].map(flag => ({C: 'class', H: 'hot', S: 'startup', P: 'post-startup'})[flag])
    .join(', ');
}

function spellEvent({kind, detail, holders, profiles}) {
  const verb = text => html('b', {}, text);
  switch (kind) {
    case 'seen':
      return [verb('Seen'), ' in ', html('code', {}, detail),
        profiles ? `, held by ${count(holders)} of ${count(profiles)} profiles` : ''];
    case 'entered':
      return [verb('Entered'), ' the reference'];
    case 'carried':
      return [verb('Carried'), ' from ', html('code', {}, detail.text)];
    default:
      return [verb(kind === 'left' ? 'Left' : 'Stale'), `: ${CAUSES.get(detail) || detail}`];
  }
}

// `wanted` is the name that the view asks for, if any.
function showStory(entry, wanted) {
  if (!entry) {
    byId('story').replaceChildren(...wanted ? [html('code', {}, wanted),
      html('p', {}, 'The profile has not had this entry up to this run.')] : []);
    return;
  }
  const {status, flags, pendingFlags, isUnbound, listedAs, events} = entry.state;
  byId('story').replaceChildren(
    html('h3', {}, shortName(entry.name)),
    html('code', {}, entry.name.text),
    html('p', {}, html('b', {class: `status ${status}`}, STATUSES[status]),
      ` · ${spellFlags(flags)}`, pendingFlags && ` · pending: ${spellFlags(pendingFlags)}`,
      entry.bytes ? ` · ${noun(entry.bytes, 'byte')}` : ''),
    isUnbound ? html('p', {}, 'Unbound: this minified build lacks it, as when it is inlined.') : '',
    listedAs ? html('p', {title: listedAs.text}, 'The list has its old name until a compile.') : '',
    html('ol', {}, ...events.map(event => html('li', {class: event.kind},
      html('p', {}, ...spellEvent(event)),
      html('p', {class: 'muted clipped'},
        html('code', {title: event.stop.revision}, event.stop.label),
        ' ', event.stop.subject || '')))));
}
