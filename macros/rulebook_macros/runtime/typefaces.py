"""The typefaces that a site can ask for: their Latin letters, under the SIL Open Font License."""

from .download import Package

TYPEFACES = {
    "Literata": Package(
        "@fontsource/literata",
        "5.3.0",
        {
            "files/literata-latin-400-normal.woff2": (
                "a60c193b55766b68b922e2327e15c2d8c145532f283a27c3411b9c47a8583d18"
            ),
            "files/literata-latin-400-italic.woff2": (
                "1e98bfbbb4eb8177b9c21b3fd526e1118c4835d21ff870c0d1c25b1ef4409fba"
            ),
            "files/literata-latin-700-normal.woff2": (
                "1f2985e0fc368aac76f95b847cd05ef6ec4bac2733a648098c62edf990756cf5"
            ),
            "LICENSE": "9895ebc015226accf416b758ac1ca02a2fb4f83a89d316791ef697c3dc0852aa",
        },
    ),
    "Chakra Petch": Package(
        "@fontsource/chakra-petch",
        "5.3.0",
        {
            "files/chakra-petch-latin-700-normal.woff2": (
                "ce5095dc1cb200aaa939e38067a0677018d10e9f26ec38cdcf1557ac524fc775"
            ),
            "files/chakra-petch-latin-700-italic.woff2": (
                "b0a5a6e73cf5f8ac40dcacd3eaaac1808039ae1b0ca7b949044fd4e801f3f460"
            ),
            "LICENSE": "8f32c96ea465c5916489845361238b31b365414228bc2e4e45e3ae98ba1d311a",
        },
    ),
    "Oxanium": Package(
        "@fontsource/oxanium",
        "5.3.0",
        {
            "files/oxanium-latin-700-normal.woff2": (
                "19ac72d5a8b3b31316133df3dc8e5b47f93dfc4b85245b776dd6d70fc4b3504c"
            ),
            "LICENSE": "062fa183baec494d989d5d848f78a5466a537033c40f1b7651c19ca5d140ab7c",
        },
    ),
    "Share Tech Mono": Package(
        "@fontsource/share-tech-mono",
        "5.3.0",
        {
            "files/share-tech-mono-latin-400-normal.woff2": (
                "41e6b9f297f7d9a2df2aaa274092f76d2f72711a15ca455f7f4f4f92caf16b72"
            ),
            "LICENSE": "9909bc951ab73dcf212a1675aab327ffafa853c2b8e8d11a066b1bcc57afeefb",
        },
    ),
    "Zilla Slab": Package(
        "@fontsource/zilla-slab",
        "5.3.0",
        {
            "files/zilla-slab-latin-700-normal.woff2": (
                "896b6ebb8cd10aca90bdff88a5a1b648cbc0d50751740bd5a6d012007aef9ebe"
            ),
            "LICENSE": "72758d2190a1f64ac28b0ae6667890f2d9032c58e981a82a76f840b6d037f0ca",
        },
    ),
}
