:- use_module(library(plunit)).
:- use_module('../../prolog/covering').

:- begin_tests(covering).

%   Examples 0 to 4 are positive, and 5 to 7 negative.

theory(Choice, Support, Room, Deadline, Sorted) :-
    learn(Choice, examples([0b00011111], [0b11100000], [4, 3, 2, 1, 0]),
          bounds(laplace(1), 0, 3, 5, Support, 0), effort(5, Room, Deadline), Clauses),
    maplist(msort, Clauses, Sorted).

chains([chain(a, 0b00100111), chain(b, 0b01000111), chain(c, 0b00011000), chain(d, 0b11111111)]).

test(covers_every_positive_with_the_best_clause_first, Clauses == [[a, b], [c]]) :-
    chains(Chains),
    theory(any(Chains), 1, 10, inf, Clauses).

test(stops_at_the_most_clauses, Clauses == [[a, b]]) :-
    chains(Chains),
    theory(any(Chains), 1, 1, inf, Clauses).

test(leaves_positives_without_support, Clauses == [[a, b]]) :-
    chains(Chains),
    theory(any(Chains), 3, 10, inf, Clauses).

test(starts_no_search_after_the_deadline, Clauses == []) :-
    chains(Chains),
    theory(any(Chains), 1, 10, 0, Clauses).

test(gives_nothing_when_no_chain_parts_the_examples, Clauses == []) :-
    theory(any([chain(d, 0b11111111)]), 1, 10, inf, Clauses).

test(keeps_an_anchor_that_the_other_chains_imply, Clauses == [[a, b, d], [c, d]]) :-
    chains(Chains),
    last(Chains, Anchor),
    theory(anchored([Anchor], Chains), 1, 10, inf, Clauses).

:- end_tests(covering).
