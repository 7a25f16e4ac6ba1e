// Keeps each [data-live] region current by fetching the page again. The attribute is the interval in seconds.
const regions = [...document.querySelectorAll("[data-live]")];
const shown = new Map(regions.map((region) => [region.id, region.outerHTML]));

function update(fresh) {
  const region = document.getElementById(fresh.id);
  const html = fresh.outerHTML;
  const selection = getSelection();
  if (shown.get(fresh.id) === html || (!selection.isCollapsed && selection.containsNode(region, true))) return;

  // What the operator has typed, and where the keyboard is, outlast the swap.
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const controls = () => [...document.getElementById(fresh.id).querySelectorAll("a, button, input, select")];
  const place = controls().indexOf(focused);
  const typed = [...region.querySelectorAll("input[id], select[id]")];
  region.replaceWith(fresh);
  shown.set(fresh.id, html);
  for (const field of typed) {
    const again = document.getElementById(field.id);
    if (again) again.value = field.value;
  }
  if (focused) (focused.id ? document.getElementById(focused.id) : controls()[place])?.focus({ preventScroll: true });
}

async function refresh() {
  if (!document.hidden) {
    const response = await fetch(location.href).catch(() => null);
    const html = response?.ok ? await response.text().catch(() => "") : "";
    document.getElementById("stale").hidden = html !== "";
    new DOMParser().parseFromString(html, "text/html").querySelectorAll("[data-live]").forEach(update);
  }
  setTimeout(refresh, regions[0].dataset.live * 1000);
}

if (regions.length > 0) setTimeout(refresh, 300);

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
