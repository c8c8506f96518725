// Offers the browser's own time zone for a new course.

const select = document.querySelector("select[data-browser-zone]");
const canonical = (timeZone) => {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return null; // a zone that is newer than this browser
  }
};

if (select) {
  // A browser may report Asia/Calcutta where the server lists only Asia/Kolkata.
  const zone = canonical(undefined);
  const names = [...select.options].map((option) => option.value);
  select.value = names.includes(zone) ? zone : (names.find((name) => canonical(name) === zone) ?? "UTC");
}
