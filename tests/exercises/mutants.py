"""Every version of a function that differs from it by one small edit."""

import ast
import copy

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd, ast.BitXor],
}
COMPARISONS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.NotIn: [ast.In],
}
NAMES = {
    "sum": ["mean", "max"],
    "mean": ["sum", "median"],
    "max": ["min"],
    "min": ["max"],
    "maximum": ["minimum"],
    "argmax": ["argmin"],
    "argmin": ["argmax"],
    "all": ["any"],
    "std": ["var"],
    "floor": ["ceil", "round", "trunc"],
    "ceil": ["floor", "round"],
    "abs": ["positive"],
    "sqrt": ["positive"],
    "sort": ["array", "unique"],
    "log": ["log2"],
}


def _edits(node):
    """Pairs of a field of the node and a new value for it."""
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            return [("op", other()) for other in OPERATORS.get(type(op), [])]
        case ast.UnaryOp(op=ast.USub()):
            return [("op", ast.UAdd())]
        case ast.Compare(ops=[op]):
            return [("ops", [other()]) for other in COMPARISONS.get(type(op), [])]
        case ast.Constant(value=bool(value)):
            return [("value", not value)]
        case ast.Constant(value=int(value) | float(value)):  # axes too
            return [("value", other) for other in (value + 1, value - 1, value + 0.001)]
        case ast.Attribute(attr=name):
            return [("attr", other) for other in NAMES.get(name, [])]
        case ast.Name(id="min" | "max" as name):
            return [("id", other) for other in NAMES[name]]
        case ast.Call(keywords=keywords):
            return [("keywords", [k for k in keywords if k is not gone]) for gone in keywords]
    return []


def mutants(source):
    tree = ast.parse(source)
    for place, node in enumerate(ast.walk(tree)):
        for field, value in _edits(node):
            mutant = copy.deepcopy(tree)
            setattr(list(ast.walk(mutant))[place], field, value)
            yield ast.unparse(mutant)
