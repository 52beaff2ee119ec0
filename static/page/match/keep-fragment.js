// Takes the copy in the address along to wherever a link leads in this match. A link's anchor would replace it.
// This is no module, so that it runs before anything can be tapped.
addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const anchored = link?.dataset.anchor ?? (location.hash.includes("=") ? link?.hash.slice(1) : null);
  if (anchored == null || link.origin + link.pathname !== location.origin + location.pathname) return;
  const samePage = link.search === location.search;
  if (!samePage && new URLSearchParams(link.search).get("match") !== document.getElementById("verdict").dataset.match) return;
  link.dataset.anchor = anchored;
  link.hash = location.hash.includes("=") ? location.hash : link.hash;
  if (!samePage || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault(); // a browser does nothing about a link to the address that it is at
  if (!anchored) return location.reload();
  history.pushState(null, "", link.href); // so that Back returns to where the link was
  const place = document.getElementById(anchored);
  if (place?.tabIndex < 0) place.tabIndex = -1;
  place?.focus({ preventScroll: true });
  place?.scrollIntoView();
});
