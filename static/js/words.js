// `gettext` and `ngettext` are globals from Django's catalog, in the page's language.

/** Puts named values into a translated sentence. */
export const fill = (sentence, values) => interpolate(sentence, values, true);
