"""How quickly the starter's rules file answers, as the tutorial shows it."""

from statistics import median

from site_tests.benchmarks.playing import EDITS, TIMED

# Initiative is rolled. Then whoever is first attacks, again and again, and each attack is undone.
FIGHT = f"""async (widget, count) => {{
    {TIMED}
    const times = [];
    while (times.length < count) {{
        const first = widget.querySelector(".rb-spotlight [data-press]:not([aria-disabled])");
        const time = await timed(widget, () => first.click());
        const submit = widget.querySelector('[data-do="submit"]');
        times.push(submit ? await timed(widget, () => submit.click()) : time);
        await rest();
        if (times.length > 1) await timed(widget, () => widget.querySelector('[data-do="undo"]').click());
    }}
    return times;
}}"""


def declared(bench):
    with bench.reader() as reader:
        reader.open("manual/")
        for tool_id in ("lantern.haul", "lantern.force"):
            time = median(reader.tool(tool_id).element.evaluate(EDITS, bench.size(30)))
            yield f"Input to answer in `{tool_id}`", f"{time:.1f} ms", "16 ms"
    with bench.reader() as reader:
        fight = reader.tool("lantern.fight", "manual/#lantern.fight?meet.foes=29%20Blind%20hounds")
        time = median(fight.element.evaluate(FIGHT, bench.size(50)))
    yield "An action in a declared fight of 30", f"{time:.0f} ms", "50 ms"
