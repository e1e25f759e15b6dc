/* exported Address */
// What is chosen on the page, kept after the `#` of its address, so that a link shows the same.

class Address {
  constructor(onChange) {
    this.onChange = onChange;
    window.addEventListener('hashchange', () => this.read());
  }

  read() {
    this.view = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    this.gesture = null;
    this.onChange(this.view);
  }

  // Steps of one gesture, such as typing, are one step for the Back button.
  change(fields, gesture) {
    const filled = Object.entries({...this.view, ...fields}).filter(([, value]) => value);
    const address = `${location.href.split('#')[0]}#${new URLSearchParams(filled)}`;
    this.view = Object.fromEntries(filled.map(([key, value]) => [key, String(value)]));
    this.onChange(this.view);
    if (address !== location.href) {
      const goesOn = gesture && gesture === this.gesture;
      history[goesOn ? 'replaceState' : 'pushState'](null, '', address);
    }
    this.gesture = gesture;
  }
}
