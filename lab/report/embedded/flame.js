// Zoom and search. Places are in percent of the whole graph's width, and names are only ever handled as text.
for (const graph of document.querySelectorAll('svg.flames')) {
  const frames = Array.from(graph.querySelectorAll('.frame'), node => ({
    node,
    left: parseFloat(node.getAttribute('x')),
    width: parseFloat(node.getAttribute('width')),
    top: Number(node.getAttribute('y')),
    name: node.getAttribute('data-name'),
    parts: Array.from(node.lastChild.childNodes, part => ({part, text: part.textContent})),
  }));
  const [input, reset, found, status] = ['input', 'button', 'output', '.status span'].map(s => graph.querySelector(s));
  const help = status.textContent, slack = 1e-3;
  const holds = (outer, inner) => outer.top >= inner.top && outer.left <= inner.left + slack &&
      outer.left + outer.width + slack >= inner.left + inner.width;
  let focus = frames[0];

  // A change is shown whole or not at all, since half a number would mislead.
  const letter = 7.25;
  const fit = ({parts: [name, change]}, room) => {
    if (!name) return;
    const letters = [...name.text];
    name.part.textContent =
        letters.length <= room ? name.text : room < 3 ? '' : letters.slice(0, room - 1).join('') + '…';
    if (change) change.part.textContent = letters.length + change.text.length <= room ? change.text : '';
  };

  const zoom = target => {
    focus = target;
    const pixels = graph.getBoundingClientRect().width / 100;
    for (const frame of frames) {
      const inner = holds(focus, frame), outer = !inner && holds(frame, focus);
      const width = inner ? 100 * frame.width / focus.width : 100;
      frame.node.classList.toggle('gone', !inner && !outer);
      frame.node.classList.toggle('outer', outer);
      if (pixels > 0 && (inner || outer)) fit(frame, Math.floor((width * pixels - 7) / letter));
      frame.node.setAttribute('x', (inner ? 100 * (frame.left - focus.left) / focus.width : 0) + '%');
      frame.node.setAttribute('width', width + '%');
    }
    reset.hidden = focus === frames[0];
  };

  // A name matches as typed, so that "operator[]" works, or else as a regular expression.
  const search = () => {
    const wanted = input.value.toLowerCase();
    let pattern = null, share = 0, counted = null;
    try {
      if (!frames.some(frame => frame.name.toLowerCase().includes(wanted))) pattern = new RegExp(input.value, 'i');
    } catch { /* half typed */ }
    for (const frame of frames) {
      const hit = wanted !== '' && frame !== frames[0] &&
          (pattern ? pattern.test(frame.name) : frame.name.toLowerCase().includes(wanted));
      frame.node.classList.toggle('hit', hit);
      if (!hit || (counted && holds(counted, frame))) continue;
      counted = frame;
      share += frame.width;
    }
    found.textContent = wanted === '' ? '' : counted ? share.toFixed(1) + '% match' : 'no match';
  };

  for (const frame of frames) {
    frame.node.addEventListener('click', () => zoom(frame));
    frame.node.addEventListener('pointerenter', () => status.textContent = frame.node.firstChild.textContent);
    frame.node.addEventListener('pointerleave', () => status.textContent = help);
  }
  input.addEventListener('input', search);
  reset.addEventListener('click', () => zoom(frames[0]));
  addEventListener('keydown', event => event.key === 'Escape' && zoom(frames[0]));
  addEventListener('resize', () => zoom(focus));
  zoom(focus);
}
