// Drag and drop in the admin's category tree. A drop submits the form that changes the parent.
const tree = document.querySelector(".tree");
let draggedRow = null;

// Returns the row under the pointer, or null if it is in the dragged category's own subtree.
function findDropTarget({ target }) {
  const row = target.closest?.("li");
  if (!draggedRow || !row) return null;
  return row.dataset.path?.startsWith(draggedRow.dataset.path) ? null : row;
}

function highlightDropTarget(row) {
  tree.querySelector(".drop-target")?.classList.remove("drop-target");
  row?.classList.add("drop-target");
}

tree.addEventListener("dragstart", ({ target, dataTransfer }) => {
  draggedRow = target.closest?.("[draggable=true]");
  dataTransfer.setData("text/plain", "");
});

tree.addEventListener("dragend", () => {
  draggedRow = null;
  highlightDropTarget(null);
});

tree.addEventListener("dragover", (event) => {
  const row = findDropTarget(event);
  highlightDropTarget(row);
  if (row) event.preventDefault();
});

tree.addEventListener("drop", (event) => {
  event.preventDefault();
  const form = document.getElementById("move");
  form.action = `${draggedRow.dataset.categoryId}/move/`;
  form.elements.place.value = findDropTarget(event).dataset.categoryId;
  form.submit();
});
