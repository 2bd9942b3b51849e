// Tells a browser that is older than package.json's oldestBrowsers so. It is a plain script in
// the oldest syntax, since such a browser may not even parse the others.
(function () {
  var current =
    typeof WebAssembly === 'object' &&
    typeof CSS === 'object' &&
    CSS.supports('selector(:has(a))') && // Firefox 121
    CSS.supports('color', 'color-mix(in srgb, red, blue)') && // Chrome 111
    matchMedia('(width >= 0px)').matches; // Safari 16.4
  var notice = /** @type {HTMLTemplateElement} */ (document.getElementById('too-old'));
  if (!current) document.body.insertBefore(notice.content || notice, document.body.firstChild);
})();
