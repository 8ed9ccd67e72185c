include "all_different.mzn";
include "table.mzn";

% As `table`, in a form that can be negated and nested.
predicate is_row(array[int] of var int: x, array[int, int] of int: rows) =
  let { set of int: all = index_set_1of2(rows) } in
  if length(x) = 2 then
    forall(first in dom(x[1]))(x[1] = first -> x[2] in {rows[row, 2] | row in all where rows[row, 1] = first})
  else
    exists(row in all)(forall(i in index_set(x))(x[i] = rows[row, i]))
  endif;

% For each value, 1 if it occurs and 0 if not.
function array[int] of var int: occurrences(array[int] of var int: x, set of int: values) =
  [bool2int(exists(each in x)(each = value)) | value in values];

% Where a path through a decision diagram ends. A move is: layer, node, value, node of the next layer.
function var int: last_node(array[int] of var int: x, array[int, int] of int: moves) :: promise_total =
  let {
    set of int: all = index_set_1of2(moves);
    array[0..length(x)] of var 0..max(move in all)(moves[move, 4]): node;
    constraint node[0] = 1;
    constraint forall(i in index_set(x))(
      let { array[int] of int: own = [moves[move, part] | move in all where moves[move, 1] = i, part in 2..4] } in
      table([node[i - 1], x[i], node[i]], array2d(1..length(own) div 3, 1..3, own))
    );
  } in node[length(x)];

% The steps through members from the first terminal that is one; the number of nodes where there is no way.
function array[int] of var int: distances(
  array[int] of var bool: member, array[int] of set of int: neighbours, set of int: terminals
) :: promise_total =
  let {
    int: far = length(member);
    array[1..far] of var 0..far: steps;
    constraint forall(v in 1..far)(
      let { var bool: is_first = v in terminals /\ not exists(t in terminals where t < v)(member[t]) } in
      (not member[v] -> steps[v] = far) /\
      (member[v] /\ is_first -> steps[v] = 0) /\
      (member[v] /\ not is_first -> steps[v] = min([far] ++ [steps[u] + 1 | u in neighbours[v]]))
    );
  } in steps;

% The terminals that are members lie in one component of the members.
predicate joined(array[int] of var bool: member, array[int] of set of int: neighbours, set of int: terminals) =
  let { array[int] of var int: steps = distances(member, neighbours, terminals) } in
  forall(t in terminals)(member[t] -> steps[t] < length(member));
