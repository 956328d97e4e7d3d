"""Whether a page's text and controls stay whole, apart and on the screen."""

# Width, height and the browser's font size, which is 16 px unless someone has doubled it.
TIGHT = [(320, 568, 16), (360, 560, 16), (568, 320, 16), (320, 568, 32), (1280, 800, 32)]

CLASHES = """(within) => {
    const found = [], pieces = [], drawn = "[role=img], [aria-hidden=true], .unseen, .card";
    // These lie over the rest on purpose, or the rest scrolls behind them.
    const layers = ":popover-open, dialog, .is-zoomed .seat-body, .targets, .site-nav";
    const frames = ".button, .panel, .plate, td, th";
    const boxes = `button:not(.zoom), input, summary, .button, .icon, .plate, .played, .peek,
        .rivals .holding`;
    const room = document.querySelector("#room:has(> .table)"), ends = [document.body, room];
    if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
    const add = (element, name, { left, right, top, bottom }) => {
        let scrollsAcross = false, scrollsDown = false, layer = null;
        for (let outer = element; !ends.includes(outer); outer = outer.parentElement) {
            const { overflowX, overflowY, position, clipPath } = getComputedStyle(outer);
            const edge = outer.getBoundingClientRect();
            if (clipPath === "inset(50%)") return; // For screen readers only.
            if (position === "sticky" || outer.matches(layers)) layer ??= outer;
            scrollsAcross ||= outer.matches(".wide-table, .phrases, .tray, .target .spots");
            scrollsDown ||= overflowY === "auto";
            const cutAcross = left < edge.left - 1 || right > edge.right + 1;
            const cutDown = top < edge.top - 1 || bottom > edge.bottom + 1;
            if (overflowX !== "visible") {
                if ((cutAcross && !scrollsAcross) || (cutDown && !scrollsDown))
                    found.push(`${name} is cut off`);
                [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
                [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
            } else if (cutAcross && !scrollsAcross && outer.matches(frames))
                found.push(`${name} spills`);
            if (position === "fixed") break;
        }
        if (right <= left || bottom <= top) return;
        if (left < -1 || right > innerWidth + 1) found.push(`${name} leaves the screen`);
        pieces.push({ element, name, layer, left, right, top, bottom });
    };
    for (const element of document.querySelectorAll(`:is(${within}) *`)) {
        if (!element.checkVisibility({ visibilityProperty: true })) continue;
        if (element.closest(`${drawn}, [inert]`)) continue;
        if (element.matches(boxes))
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
    for (const card of document.querySelectorAll(`:is(${within}) .card`))
        if (card.checkVisibility() && card.offsetWidth < 5) found.push("a card has no size");
    // A table that is played against the clock scrolls only when its text is enlarged.
    const isEnlarged = getComputedStyle(document.documentElement).fontSize !== "16px";
    const extra = room ? room.scrollHeight - room.clientHeight : 0;
    if (extra > 0 && !isEnlarged && !room.querySelector(".replay, .warnings:not([hidden])"))
        found.push(`the table scrolls by ${extra} px`);
    const isLifted = ({ element }) => element.matches(".fan .is-chosen");
    for (const [index, a] of pieces.entries())
        for (const b of pieces.slice(index + 1))
            if (a.layer === b.layer && !(isLifted(a) || isLifted(b))
                && !a.element.contains(b.element) && !b.element.contains(a.element)
                && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
                && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1)
                found.push(`${a.name} overlaps ${b.name}`);
    return [...new Set(found)];
}"""


# How each thing that is a picture and not a word is painted.
PAINT = """() => {
    const background = (element, part) => {
        const { backgroundColor, backgroundImage } = getComputedStyle(element, part);
        return backgroundColor + backgroundImage.replace(/[0-9.]+px/g, ""); // Sizes may shift.
    };
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const parts = [null, "::before", "::after"];
    return {
        pictures: shown(".card, .token, .mark, .avatar, .backs i").map((each) =>
            [each.className, ...parts.map((part) => background(each, part))]),
        blank_icons: shown(".icon:empty").filter((each) =>
            background(each, "::before") === background(each)).map((each) => each.className),
    };
}"""


def squeezed(person):
    """Puts the page into each tight spot in turn, names it, and then puts the page back."""
    page, size = person.page, person.page.viewport_size
    devtools = page.context.new_cdp_session(page)
    for width, height, font in TIGHT:
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == f"{font}px"
        yield f"{width}x{height} at {font} px"
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    page.set_viewport_size(size)


def lost_to_forced_colours(person):
    usual = person.page.evaluate(PAINT)
    person.page.emulate_media(forced_colors="active")
    forced = person.page.evaluate(PAINT)
    person.page.emulate_media(forced_colors="none")
    changed = {each[0] for each in forced["pictures"] if each not in usual["pictures"]}
    return [f"{name} is lost to forced colours" for name in (*changed, *forced["blank_icons"])]


def clashes(person, within="main"):
    return [
        f"{spot}: {clash}"
        for spot in squeezed(person)
        for clash in person.page.evaluate(CLASHES, within)
    ]
