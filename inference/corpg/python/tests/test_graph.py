"""Cases worked out by hand from equations 1 to 7."""

from math import atanh, log

import pytest
import torch
from corpg.batch import edges_of
from corpg.graph import GraphAttention, GruCell, OneWay, TwoWay
from torch import nn


def graph(size, *pairs):
    edges = torch.zeros(1, size, size, dtype=torch.bool)
    for first, second in pairs:
        edges[0, first, second] = True
    return edges


def assign(module, **weights):
    for name, values in weights.items():
        getattr(module, name).weight.data = torch.as_tensor(values, dtype=torch.float32)
    return module


def plain_attention(width, heads):
    return assign(GraphAttention(width, heads), **dict.fromkeys("qkvo", torch.eye(width)))


def averaging(way):
    """Then a node is half the tanh of its sentence, plus half the mean of its neighbours."""
    assign(way.attention, q=[[0]], k=[[0]], v=[[1]], o=[[1]])
    if isinstance(way.cell, GruCell):
        assign(way.cell, z=[[0, 0]], r=[[0, 0]], m=[[0, 1]])
    way.norm = nn.Identity()
    return way


def values(tensor):
    return pytest.approx(tensor.flatten().tolist(), abs=1e-6)


# Alone, these sentences give the nodes 0.1, 0.2, 0.4 and 0.3.
SENTENCES = torch.tensor([[[atanh(x)] for x in (0.2, 0.4, 0.8, 0.6)]])
# Node 2 is a sink, and node 3 is isolated.
EDGES = graph(4, (0, 1), (0, 2), (1, 2))


def test_an_edge_needs_epsilon_and_is_no_loop():
    assert edges_of([[1, 0.5], [0.49, 1]], 0.5) == [[False, True], [False, False]]
    assert edges_of([[0, 0], [0, 0]], 0) == [[False, True], [True, False]]


def test_attention_weighs_neighbours_and_gives_sinks_and_isolated_nodes_zero():
    sentences = torch.tensor([[[2 * log(3), 0, 0, 0], [5, 5, 5, 5], [5, 5, 5, 5], [5, 5, 5, 5]]])
    nodes = torch.tensor([[[9.0, 9, 9, 9], [1, 0, 0, 0], [0, 1, 0, 0], [7, 7, 7, 7]]])
    # Node 0 scores its neighbours 2 log 3 / sqrt 4 and 0, which gives them 3/4 and 1/4.
    assert values(plain_attention(4, 1)(sentences, nodes, EDGES)) == [0.75, 0.25, 0, 0, 0, 1, 0, 0, *[0] * 8]


def test_each_head_weighs_for_itself():
    sentences = torch.tensor([[[log(3), log(4)], [0, 0], [0, 0]]])
    nodes = torch.tensor([[[0.0, 0], [1, 0], [0, 1]]])
    assert values(plain_attention(2, 2)(sentences, nodes, graph(3, (0, 1), (0, 2)))[0, 0]) == [3 / 4, 4 / 5]


def test_the_cell_resets_and_then_updates():
    # The update gate is 3/4 and the reset gate 1/5, so the candidate is tanh(2 * 1/5 + atanh(1/2) - 2/5) = 1/2.
    cell = assign(GruCell(1), z=[[0, log(3)]], r=[[-log(2), 0]], m=[[1, atanh(0.5) - 0.4]])
    assert values(cell(torch.tensor([2.0]), torch.tensor([1.0]))) == [2 / 4 + 3 / 8]


def test_one_way_gathers_from_the_sentences_that_may_follow():
    # Node 1 is 0.2 + 0.4 / 2, and node 0 is 0.1 + (0.4 + 0.4) / 4.
    assert values(averaging(OneWay(1, 1, True))(SENTENCES, EDGES, torch.tensor([4]))) == [0.3, 0.4, 0.4, 0.3]


def test_both_ways_add_up():
    both = TwoWay(1, 1, True)
    averaging(both.along)
    averaging(both.against)
    # Against the edges, node 1 is 0.2 + 0.1 / 2, and node 2 is 0.4 + (0.1 + 0.25) / 4.
    assert values(both(SENTENCES, EDGES, torch.tensor([4]))) == [0.3 + 0.1, 0.4 + 0.25, 0.4 + 0.4875, 0.3 + 0.3]


def test_each_document_has_as_many_layers_as_sentences():
    # A cycle never settles: (0.1, 0.2), (0.2, 0.25), (0.225, 0.3), (0.25, 0.3125).
    cycle = graph(4, (0, 1), (1, 0)).expand(3, -1, -1)
    nodes = averaging(OneWay(1, 1, True))(SENTENCES.expand(3, -1, -1), cycle, torch.tensor([2, 3, 4]))
    assert values(nodes[:, :2]) == [0.2, 0.25, 0.225, 0.3, 0.25, 0.3125]


def test_plain_attention_has_no_gates():
    sentences = torch.tensor([[[1.0], [2], [4], [3]]])
    assert values(averaging(OneWay(1, 1, False))(sentences, EDGES, torch.tensor([4]))) == [1 + (6 + 4) / 2, 6, 4, 3]


def test_nodes_are_normalised_and_an_empty_graph_has_finite_gradients():
    torch.manual_seed(0)
    way = OneWay(8, 2, True)
    nodes = way(torch.randn(1, 3, 8), graph(3), torch.tensor([3]))
    assert values(nodes.mean(2)) == [0, 0, 0]
    assert nodes.var(2, correction=0).flatten().tolist() == pytest.approx([1, 1, 1], abs=1e-3)
    nodes[0, 0, 0].backward()
    assert all(parameter.grad.isfinite().all() for parameter in way.parameters())
