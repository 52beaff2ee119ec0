// Asks the site again, past any cache.

// Rejects with the response, unless that is a success.
export async function fetchText(address, request) {
  const response = await fetch(address, { cache: "no-store", ...request });
  if (!response.ok) throw response;
  return response.text();
}

// Whether a record that was fetched is the one that the page shows, which has no moves.
export const isShown = (fetched, shown) => JSON.stringify(fetched, (key, value) => (key === "move" ? undefined : value)) === JSON.stringify(shown);
