"""A system on paper: a keyed map for the game master, and a bare floor plan for the players."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core import Block, Board, Cell, Note, Pen, Seat, Table, listed

from ...rules.nodes.floor import Node
from ...rules.run.state.scene import Run
from .panels.board import corners, node_map
from .panels.tokens import initials, piece_tokens


def keyed_map(run: Run) -> Iterator[Block]:
    if not run.floor.squares:
        return
    run, marks, at = replace(run, pen=Pen()), initials(run.nodes, 3), run.floor.nodes
    links = [(at[line.start].id, at[line.end].id) for line in run.datalines]

    def row(node: Node) -> tuple[str, ...]:
        onward = (marks[far] for pair in links for near, far in (pair, pair[::-1]) if near == node.id)
        inside = (each.name for each in run.everyone if each.square in run.floor and run.node_of(each).id == node.id)
        return marks[node.id], f"{node.name}, {node.code}", listed(onward), listed(inside)

    yield node_map(run, piece_tokens(run), None)
    yield Table(("Mark", "Node", "Leads to", "In it"), map(row, run.nodes), title="Nodes")
    files = [(it.name, marks[node.id], it.size, it.contents) for node in run.nodes for it in node.files]
    if files:
        yield Table(("File", "In", "Mp", "Contents"), files, title="Files")


def floor_plan(run: Run, seat: Seat) -> Iterator[Block]:
    """Only walls and datalines. Once the run is under way, the players get no more than they have explored."""
    nodes = sorted((it for it in run.nodes if it.squares and seat.sees(it)), key=lambda node: min(node.squares))
    if run.round or not nodes:
        return
    cells = {
        at: Cell(*at, str(number) if at == min(node.squares) else "", region=str(number))
        for number, node in enumerate(nodes, 1)
        for at in node.squares
    }
    lines = [line for line in run.datalines if line.start in cells and line.end in cells]
    cells |= {line.square: Cell(*line.square, colour="grey", region=f"dataline {line.square}") for line in lines}
    bends = {at: Cell(*at) for line in lines for at in corners(line)}
    yield Note("This floor plan does not show what the nodes are, or what is in them. Write that in as you find out.")
    yield Board((bends | cells).values(), lines=map(corners, lines))
    rows = ((number, "", "", "") for number in range(1, len(nodes) + 1))
    yield Table(("Node", "What it is", "Colour and rating", "What you found there"), rows)
