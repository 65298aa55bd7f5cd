// Lists text in the lab that is cut off, out of the window, or printed over other text.
(root) => {
  const faults = [];
  const shown = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const [text, parent] = [node.data.trim(), node.parentElement];
    // A hint that has no room is moved out of sight whole, on purpose.
    if (!text || parent.closest(".pl-unseen, .pl-hint, select, style")) continue;
    if (!parent.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const range = new Range();
    range.selectNodeContents(node);
    for (let { left, right, top, bottom } of range.getClientRects()) {
      const slack = (bottom - top) / 4; // a line's box is taller than its letters
      let [scrollsX, scrollsY] = [false, false];
      for (let box = parent; box && right > left && bottom > top; box = box.parentElement) {
        const { overflowX, overflowY, contain } = getComputedStyle(box);
        const whole = box === document.documentElement;
        if (overflowX === "visible" && !/strict|paint/.test(contain) && !whole) continue;
        const edge = whole ? { left: 0, right: innerWidth } : box.getBoundingClientRect();
        scrollsX ||= overflowX === "auto" && root.contains(box);
        scrollsY ||= overflowY === "auto";
        const cutX = left < edge.left - 1.5 || right > edge.right + 1.5;
        const cutY = top < edge.top - slack || bottom > edge.bottom + slack;
        if ((cutX && !scrollsX) || (cutY && !scrollsY)) faults.push(`cut off: ${text}`);
        if (whole) break;
        [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
        [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
      }
      if (right > left && bottom > top) shown.push({ text, parent, left, right, top, bottom, slack });
    }
  }
  const floats = (element) =>
    element !== root && (getComputedStyle(element).position === "sticky" || floats(element.parentElement));
  for (const [i, a] of shown.entries())
    for (const b of shown.slice(i + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across < 2 || down < a.slack + b.slack) continue;
      const formula = a.parent.closest("math")?.contains(b.parent);
      if (!formula && floats(a.parent) === floats(b.parent)) faults.push(`overlap: ${a.text} | ${b.text}`);
    }
  return [...new Set(faults)];
};
