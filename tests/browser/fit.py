"""Whether a page's text and controls stay whole, apart and on the screen."""

# Width, height and the browser's font size, which is 16 px unless someone has doubled it.
TIGHT = [(320, 568, 16), (360, 560, 16), (568, 320, 16), (320, 568, 32), (1280, 800, 32)]

CLASHES = """(within) => {
    const found = [], pieces = [], drawn = "[role=img], [aria-hidden=true], .unseen, .card";
    if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
    const add = (element, name, { left, right, top, bottom }) => {
        let scrollsAcross = false, scrollsDown = false, layer = null;
        for (let outer = element; outer !== document.body; outer = outer.parentElement) {
            const { overflowX, overflowY, position } = getComputedStyle(outer);
            const edge = outer.getBoundingClientRect();
            if (position === "sticky") layer ??= outer; // The rest scrolls behind it.
            scrollsAcross ||= outer.matches(".wide-table");
            scrollsDown ||= overflowY === "auto";
            const cutAcross = left < edge.left - 1 || right > edge.right + 1;
            const cutDown = top < edge.top - 1 || bottom > edge.bottom + 1;
            if (overflowX !== "visible") {
                if ((cutAcross && !scrollsAcross) || (cutDown && !scrollsDown))
                    found.push(`${name} is cut off`);
                [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
                [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
            } else if (cutAcross && !scrollsAcross && outer.matches(".button, .panel, td, th"))
                found.push(`${name} spills`);
            if (position === "fixed") break;
        }
        if (right <= left || bottom <= top) return;
        if (left < -1 || right > innerWidth + 1) found.push(`${name} leaves the screen`);
        pieces.push({ element, name, layer, left, right, top, bottom });
    };
    for (const element of document.querySelectorAll(`:is(${within}) *`)) {
        if (!element.checkVisibility() || element.closest(drawn)) continue;
        if (element.matches("button, input, summary, .button, .icon"))
            add(element, element.id || element.className, element.getBoundingClientRect());
        for (const text of element.childNodes) {
            if (text.nodeType !== Node.TEXT_NODE || !text.data.trim()) continue;
            const range = new Range();
            range.selectNode(text);
            // A line's box is taller than its letters, and reaches into the next line's.
            for (const { x, y, width, height } of range.getClientRects())
                add(element, text.data.trim(), new DOMRect(x, y + height / 4, width, height / 2));
        }
    }
    for (const [index, a] of pieces.entries())
        for (const b of pieces.slice(index + 1))
            if (a.layer === b.layer
                && !a.element.contains(b.element) && !b.element.contains(a.element)
                && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
                && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1)
                found.push(`${a.name} overlaps ${b.name}`);
    return [...new Set(found)];
}"""


def squeezed(person):
    """Puts the page into each tight spot in turn, and names it."""
    devtools = person.page.context.new_cdp_session(person.page)
    for width, height, font in TIGHT:
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
        person.page.set_viewport_size({"width": width, "height": height})
        rem = "getComputedStyle(document.documentElement).fontSize"
        assert person.page.evaluate(rem) == f"{font}px"
        yield f"{width}x{height} at {font} px"


def clashes(person, within="main"):
    return [
        f"{spot}: {clash}"
        for spot in squeezed(person)
        for clash in person.page.evaluate(CLASHES, within)
    ]
