// How each piece of a book looks. `book`, which is set above this, has the title, the colour and the paper.

#let accent = rgb(book.colour)
#let ink = rgb("#1b1d22")
#let soft = rgb("#555a66")
#let amber = rgb("#8a5a00")
#let tint = accent.lighten(93%)
#let hairline = 0.4pt + accent.lighten(55%)

#set document(title: book.title, author: if book.author == "" { () } else { book.author }, date: none)
#set page(
  width: book.width,
  height: book.height,
  margin: (x: book.side, top: book.top, bottom: book.bottom),
)
#set text(
  font: "Libertinus Serif",
  size: 10pt,
  fill: ink,
  lang: book.language,
  top-edge: 0.76em,
  bottom-edge: -0.24em,
  costs: (hyphenation: 250%),
)
#set par(leading: 0.2em, spacing: 0.4em, linebreaks: "optimized")
#set block(spacing: 0pt)
#show heading: it => it.body
#show heading: set text(size: 10pt)

#let height-of(body, width) = measure(block(width: width, body)).height.pt()

// Within a line. `at` is a place in the book, which is `near` if it is on this page.

#let go(at, body) = link((page: at.page, x: 0pt, y: at.y - 8pt), body)
#let aside(body) = text(0.88em, soft, weight: "regular", body)
#let xref(at, body) = go(at, {
  text(accent, body)
  if not at.near { aside(" (" + book.see.replace("#", str(at.page)).replace(" ", "\u{a0}") + ")") }
})
#let web(url, body, note) = link(url, {
  text(accent, body)
  if note != "" { aside(text(hyphenate: false, " " + note)) }
})
#let ours(words) = text(0.88em, amber, style: "italic", "(" + lower(words).replace(" ", "\u{a0}") + ")")
#let mono(body) = text(0.8em, font: "DejaVu Sans Mono", hyphenate: false, body)
#let tick(on) = box(width: 0.7em, height: 0.7em, baseline: 0.05em, stroke: 0.5pt + ink, fill: if on { accent })
#let icon(file, label) = box(baseline: 0.2em, image(file, height: 1.1em, alt: label))
#let absent(label) = aside(emph("[" + label + "]"))
#let msup(base, above) = [#base#super(above)]
#let msub(base, below) = [#base#sub(below)]
#let mfrac(above, below) = [(#above)/(#below)]

// Pieces.

#let prose(body) = block(width: 100%, {
  set par(justify: true)
  body
  parbreak()
})
#let defined(body) = block(par(hanging-indent: 9pt, text(0.96em, body)))
#let small-print(body) = block(text(8.6pt, soft, body))
#let note(body) = block(text(9pt, body))
#let answer(body) = block(text(0.95em, accent.darken(15%), body))
#let way-out(body) = small-print(emph[→ #body])
#let dice(body) = block(text(16pt, body))
#let code-line(line) = block(inset: (y: 0.6pt), text(9pt, mono(line.replace("  ", "\u{a0} ") + "\u{200b}")))
#let divider = block(width: 100%, inset: (y: 3pt), align(center, line(length: 30%, stroke: hairline)))
#let caption(body) = block(text(9.4pt, accent, weight: "bold", body))
#let box-title(body) = block(text(9pt, weight: "bold", tracking: 0.3pt, smallcaps(body)))
#let fact(label, value) = block(par(hanging-indent: 9pt)[#strong(label) #value])
#let in-pairs(..facts) = grid(columns: (1fr, 1fr), column-gutter: 4pt, row-gutter: 1.8pt, ..facts)
#let facts(colon, ..pairs) = block(text(
  8.6pt,
  pairs.pos().map(((label, value)) => [#label#colon~#strong(value)]).join[~· ],
))
#let step(total, label, value) = block(width: 100%, stroke: if total { (top: hairline) }, inset: (top: 0.6pt), text(
  8.6pt,
  weight: if total { "bold" } else { "regular" },
  grid(columns: (auto, 1fr), column-gutter: 8pt, align: (start, end), label, value),
))
#let scores(count, ..cells) = grid(
  columns: (1fr,) * count,
  align: center,
  inset: (y: 1.5pt),
  grid.hline(stroke: hairline),
  ..cells.pos().enumerate().map(((number, cell)) => if number < count { text(accent, strong(cell)) } else { cell }),
  grid.hline(stroke: hairline),
)
#let track(..boxes) = block(for (words, marked) in boxes.pos() {
  box(stroke: 0.5pt + ink, fill: if marked { accent.lighten(65%) }, inset: 2.5pt, text(8pt, if words == "" [#h(8pt)~] else { words }))
  h(1.5pt, weak: true)
})
#let picture(file, label, width, height) = block(width: 100%, layout(room => {
  let share = calc.min(1, room.width / width, book.down * 0.7 / height)
  align(center, image(file, width: width * share, alt: label))
}))
#let card(kind, title, url, code, summary) = grid(
  columns: (1fr, auto),
  align: horizon,
  column-gutter: if code == none { 0pt } else { 7pt },
  stack(
    spacing: 2pt,
    [#text(accent, weight: "bold", title) #h(2pt) #aside(smallcaps(kind))],
    text(8.8pt, summary),
  ),
  if code != none { link(url, image(code, width: 42pt, alt: url)) },
)

// Headings. One with no `depth` has no bookmark.

#let bookmark(depth, title) = if depth > 0 { place(hide(heading(level: depth, title))) }
#let chapter(depth, title) = block(width: 100%, stroke: (bottom: 1.4pt + accent), inset: (bottom: 5pt), heading(
  level: depth,
  text(23pt, accent, weight: "bold", title),
))
#let short-chapter(depth, title) = block(width: 100%, stroke: (bottom: 1pt + accent), inset: (bottom: 3pt), heading(
  level: depth,
  text(16pt, accent, weight: "bold", title),
))
#let section(level, depth, title, body) = block(
  width: 100%,
  stroke: if level == 2 { (bottom: hairline) },
  inset: (bottom: if level == 2 { 2pt } else { 0pt }),
  {
    bookmark(depth, title)
    text((13.5pt, 11.2pt).at(level - 2, default: 10pt), if level < 4 { accent } else { ink }, weight: "bold", body)
  },
)
#let entry-name(depth, title, body) = block({
  bookmark(depth, title)
  text(12pt, accent, weight: "bold", body)
})
#let contents-line(level, at, title) = if level == 0 { block(text(9pt, soft, tracking: 0.6pt, smallcaps(title))) } else {
  block(inset: (left: 9pt * (level - 1)), go(at, if level == 1 {
    text(accent, weight: "bold")[#title #h(1fr) #at.page]
  } else {
    text(9.4pt)[#title #box(width: 1fr, text(soft, repeat(gap: 2.5pt)[.])) #at.page]
  }))
}
#let index-line(name, ..places) = block(par(hanging-indent: 9pt, text(9pt, {
  name + "\u{2002}"
  places.pos().map(((at, main)) => go(at, if main { strong(str(at.page)) } else { str(at.page) })).join[, ]
})))

// Frames, which hold pieces and the gaps between them.

#let plain(..held) = block(width: 100%, stack(..held))
#let item(indent, marker, ..held) = context {
  let side = if text.lang in ("ar", "he", "fa", "ur") { "right" } else { "left" }
  pad(..((side): indent), {
    place(top + start, dx: if side == "left" { -indent } else { indent }, box(width: indent - 4pt, align(end, text(accent, marker))))
    plain(..held)
  })
}
#let boxed(look, ..held) = block(
  width: 100%,
  inset: (x: 6.5pt, y: 5pt),
  ..(
    note: (fill: luma(244)),
    example: (fill: tint, stroke: (left: 1.5pt + accent)),
    ours: (fill: rgb("#fcf6e8"), stroke: (left: 1.5pt + amber.lighten(25%))),
    quote: (stroke: (x: 1.5pt + accent.lighten(45%))),
    plain: (stroke: hairline, radius: 2.5pt),
  ).at(look),
  text(9.3pt, plain(..held)),
)
#let stat-block(..held) = block(width: 100%, inset: (top: 4pt), stroke: (top: 1pt + accent), text(9.2pt, plain(..held)))
#let rows(widths, size, padding, head, ..held) = {
  set text(size, hyphenate: false)
  table(
    columns: widths,
    inset: (x: size * 0.37, y: padding),
    stroke: none,
    fill: (_, row) => if row < head.len() { accent } else if calc.odd(row - head.len()) { tint },
    ..if head == () { (table.hline(stroke: hairline),) } else {
      (table.header(..head.flatten().map(cell => if type(cell) == content and cell.func() == table.cell {
        let (body, ..fields) = cell.fields()
        table.cell(..fields, text(white, body))
      } else { text(white, [#cell]) })),)
    },
    ..held.pos().flatten(),
    table.hline(stroke: hairline),
  )
}

// Pages.

#let squeezed(share, body) = layout(room => scale(share, origin: top + start, reflow: true, block(width: room.width, body)))
#let band(down, ..columns) = place(top, dy: down, block(width: 100%, breakable: false, grid(
  columns: (1fr,) * columns.pos().len(),
  column-gutter: book.gutter,
  ..columns,
)))
#let leaf(number, title, chapter, ..bands) = page(
  header: text(8.6pt, soft, tracking: 0.4pt, smallcaps[#title #h(1fr) #if chapter != title { chapter }]),
  header-ascent: 14pt,
  footer: align(if calc.odd(number) { right } else { left }, text(9.5pt, accent, weight: "bold", str(number))),
  bands.pos().join(),
)
#let cover() = page(margin: 0pt, {
  let unit = book.width / 100
  set align(center)
  block(width: 100%, height: 46%, fill: accent, inset: (x: 9 * unit, bottom: 7 * unit), align(bottom, {
    set text(white)
    text(if book.title.len() > 28 { 6.5 } else { 10 } * unit, weight: "bold", book.title)
    block(above: 3 * unit, line(length: 18%, stroke: 1pt + white))
    if book.subtitle != "" { block(above: 3 * unit, text(3 * unit, style: "italic", book.subtitle)) }
  }))
  block(width: 100%, height: 42%, inset: (x: 12 * unit, y: 7 * unit), if book.cover != none {
    image(book.cover, width: 100%, height: 100%, fit: "contain", alt: book.title)
  })
  text(2.2 * unit, soft, (book.author, book.edition, book.address).filter(line => line != "").join(linebreak()))
})
