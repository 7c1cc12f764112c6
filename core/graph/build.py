"""The graph. Its node names are part of the stored format."""

from functools import cache

import langsmith
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from . import nodes
from .context import Context
from .state import State

Graph = CompiledStateGraph[State, Context, State, State]


@cache
def build() -> Graph:
    langsmith.configure(enabled=False)  # an inherited LANGSMITH_TRACING would upload the text
    graph = StateGraph(State, context_schema=Context)
    graph.add_node("draft", nodes.draft)
    graph.add_node("critique", nodes.critique)
    graph.add_node("review", nodes.review)
    graph.add_node("revise", nodes.revise)
    graph.add_edge(START, "draft")
    graph.add_edge("draft", "critique")
    graph.add_edge("critique", "review")
    graph.add_edge("review", "revise")
    graph.add_conditional_edges("revise", nodes.after_revise)
    return graph.compile()
