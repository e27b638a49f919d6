// Lists what is cut off or out of reach: boxes that are narrower than their content, chart labels
// outside their chart, and heatmap labels over their cells. Every row's command is opened first.
document.querySelectorAll('details').forEach((details) => { details.open = true; });
const box = (element) => element.getBoundingClientRect();
const all = (selector) => [...document.querySelectorAll(selector)].filter((element) => box(element).width > 0);
const outside = (inner, outer) => box(inner).left < box(outer).left - 1 || box(inner).right > box(outer).right + 1;
const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
return [
  ...all('html, section, nav, dialog, article, li, td, th, dd').filter((element) => element.scrollWidth > element.clientWidth + 1),
  ...all('.plot text').filter((label) => outside(label, label.closest('.plot'))),
  ...all('.band code').filter((label) => overlap(box(label), box(label.nextElementSibling))),
].map((element) => `${element.tagName} in ${element.closest('[id]')?.id}: ${element.textContent.slice(0, 60)}`);
