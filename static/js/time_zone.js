// Tells the server this browser's time zone, so that it writes and filters dates in it.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const told = () => document.cookie.split("; ").includes(`time_zone=${zone}`);

if (zone && !told()) {
  document.cookie = `time_zone=${zone}; path=/; max-age=31536000; samesite=lax`;
  // Only a page that can be fetched again, and whose dates would change.
  const written = document.querySelector("meta[name=time-zone]")?.content;
  if (told() && written && written !== zone && document.querySelector("time, #result_list")) location.reload();
}
