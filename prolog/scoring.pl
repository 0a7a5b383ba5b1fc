:- encoding(utf8).
:- module(scoring,
          [ weight/3,           % +Planes, +Cover, -Weight
            restrict/3,         % +Planes, +Cover, -Restricted
            score/4,            % +Function, +Positives, +Negatives, -Score
            least_positives/5   % +Function, +Score, +Low, +High, -Positives
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Weighing and scoring sets of examples

A set of examples is an unbounded integer with one bit for each.  A weighted
set is a list of such integers, the bit planes of the weights, lowest first.
Examples 0, 1 and 2 with the weights 1, 3 and 2 are `[0b011, 0b110]`:

    ?- weight([0b011, 0b110], 0b110, Weight).
    Weight = 5.
*/

%!  weight(+Planes, +Cover, -Weight) is det.

weight([Plane|Higher], Cover, Weight) :-
    (   Higher == []
    ->  Weight is popcount(Plane /\ Cover)
    ;   weight(Higher, Cover, Rest),
        Weight is popcount(Plane /\ Cover) + 2 * Rest
    ).

%!  restrict(+Planes, +Cover, -Restricted) is det.

restrict([], _, []).
restrict([Plane|Planes], Cover, [Kept|Rest]) :-
    Kept is Plane /\ Cover,
    restrict(Planes, Cover, Rest).

%!  score(+Function, +Positives, +Negatives, -Score) is det.
%
%   Prior is the share of positives among all examples.  The search prunes
%   soundly with any function that never falls as Positives grows and never
%   rises as Negatives grows.

score(m_estimate(Prior, M), P, N, Score)     :- Score is (P + M * Prior) / float(P + N + M).
score(laplace(Unit), P, N, Score)            :- Score is (P + Unit) / float(P + N + 2 * Unit).
score(precision, P, N, Score)                :- Score is P / float(P + N).
score(coverage, P, N, Score)                 :- Score is float(P - N).
score(relative_accuracy(Prior), P, N, Score) :- Score is P * (1.0 - Prior) - N * Prior.

%!  least_positives(+Function, +Score, +Low, +High, -Positives) is det.
%
%   The least weight from Low with which a clause that covers no negative
%   beats Score, or High if none below it does.

least_positives(Function, Score, Low, High, Positives) :-
    (   Low >= High
    ->  Positives = Low
    ;   Middle is (Low + High) // 2,
        score(Function, Middle, 0, Bound),
        (   Bound > Score
        ->  least_positives(Function, Score, Low, Middle, Positives)
        ;   Above is Middle + 1,
            least_positives(Function, Score, Above, High, Positives)
        )
    ).
