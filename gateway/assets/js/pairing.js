// A tablet's key arrives in the fragment of a link to the sign-in page, and is traded for a cookie at once.

function pair() {
  const [, key] = /^#pair=(\w+)$/.exec(location.hash) || [];
  const field = document.querySelector("form[action='/sign-in'] [name=token]");
  if (!key || !field) return;
  history.replaceState(null, "", location.pathname);
  field.value = key;
  field.form.submit();
}

pair();
addEventListener("hashchange", pair);
