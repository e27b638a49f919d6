// Opens an attempt from its button, and closes it on a click beside it. The browser handles Escape and the focus.
addEventListener('click', ({target, clientX: x, clientY: y}) => {
  if (target.dataset.opens) {
    const dialog = document.getElementById(target.dataset.opens);
    dialog.close();
    dialog.showModal();
  } else if (target instanceof HTMLDialogElement) {
    const box = target.getBoundingClientRect();
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) {
      target.close();
    }
  }
});

// A command can be reached by Tab, and is then selected for copying.
for (const command of document.querySelectorAll('.command')) {
  command.tabIndex = 0;
  command.addEventListener('focus', () => getSelection().selectAllChildren(command));
}
