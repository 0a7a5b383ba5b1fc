:- use_module(library(plunit)).
:- use_module('../../prolog/scoring').

:- begin_tests(scoring).

function(m_estimate(0.25, 4)).
function(laplace(1)).
function(precision).
function(coverage).
function(relative_accuracy(0.25)).

% Examples 0, 1 and 2 weigh 1, 3 and 2.
test(weight, [forall(member(Cover-Expected, [0-0, 0b001-1, 0b110-5, -1-6, 0b1000-0])), Weight == Expected]) :-
    weight([0b011, 0b110], Cover, Weight).

test(weight_beyond_a_machine_word, Weight == 150) :-
    All is 1 << 200 - 1,
    Cover is All << 150,
    weight([All, All], Cover, Weight).

test(restrict, Planes == [0b010, 0b110]) :-
    restrict([0b011, 0b110], 0b110, Planes).

test(score, [ forall(member(Function-Expected, [ m_estimate(0.25, 4)-(7/12), laplace(1)-0.7, precision-0.75,
                                                 coverage-4, relative_accuracy(0.25)-4 ])),
              true(abs(Score - Expected) < 1e-12) ]) :-
    score(Function, 6, 2, Score).

test(monotonic, forall((function(Function), between(1, 4, P), between(0, 3, N)))) :-
    maplist(succ, [P, N], [MoreP, MoreN]),
    maplist(score(Function), [P, MoreP, P], [N, N, MoreN], [Score, Better, Worse]),
    Better >= Score,
    Worse =< Score.

test(least_positives, [forall((function(Function), member(Rival, [0.0, 0.7, 0.9, 1.0, 3.0]))), Least == Expected]) :-
    least_positives(Function, Rival, 2, 20, Least),
    once(( between(2, 20, Expected), score(Function, Expected, 0, Score), Score > Rival ; Expected = 20 )).

:- end_tests(scoring).
