// Keeps each [data-live] region current: the page is fetched again, and Idiomorph changes only what differs.
// The attribute is the interval in seconds.
const regions = () => document.querySelectorAll("[data-live]");
const status = document.getElementById("freshness");
const controls = "[data-live] :is(a, button, summary, details)";
const answerWithin = 5000;
let updatedAt = new Date();
let pointer = { down: false, over: null };

// Only a pointer that has moved counts, not one that was left where the last page had its button.
addEventListener("pointermove", (event) => { if (event.movementX || event.movementY) pointer.over = event.pointerType === "mouse" ? event.target : null; });
addEventListener("pointerdown", () => { pointer.down = true; });
for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, () => setTimeout(() => { pointer.down = false; }));
document.documentElement.addEventListener("pointerleave", () => { pointer.over = null; });

// An update could move or remove what is being used, wherever on the page it is made. So it waits.
function inUse() {
  const selection = getSelection();
  if (pointer.down) return "you hold the button";
  if (!selection.isCollapsed && [...regions()].some((region) => selection.containsNode(region, true))) return "text is selected";
  if (document.querySelector("[data-live] details[open]")) return "a question is open";
  if (pointer.over?.closest?.(controls)) return "you point at a link or a button";
  if (document.activeElement?.matches(controls + ":focus-visible")) return "the keyboard is on a link or a button";
  return "";
}

function say(text, tone) {
  status.hidden = !text;
  status.className = "banner " + tone;
  status.textContent = text && `As of ${updatedAt.toISOString().slice(11, 19)} UTC. ${text}`;
}

async function update() {
  const response = await fetch(location.href, { headers: { "X-Refresh": "1" }, signal: AbortSignal.timeout(answerWithin) }).catch(() => null);
  const html = response?.ok && await response.text().catch(() => "");
  if (response?.status === 401) return say("This page is out of date: your session has ended. Reload it to log in.", "bad");
  if (!html) return say("This page is out of date: the server does not answer.", "bad");
  if (inUse()) return say(`Updates wait while ${inUse()}.`, "plain");
  for (const fresh of new DOMParser().parseFromString(html, "text/html").querySelectorAll("[data-live]")) {
    Idiomorph.morph(document.getElementById(fresh.id), fresh);
  }
  updatedAt = new Date();
  say("", "");
}

async function keepCurrent() {
  if (!document.hidden) await update().catch(() => say("This page is out of date. Reload it.", "bad"));
  setTimeout(keepCurrent, regions()[0].dataset.live * 1000);
}

if (regions().length > 0) setTimeout(keepCurrent, 300);
