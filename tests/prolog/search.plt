:- use_module(library(plunit)).
:- use_module('../../prolog/scoring').
:- use_module('../../prolog/search').

:- begin_tests(search).

%   Seven random chains over 24 examples, of which the first 12 are positive.  The beam is wide enough for all.

problem(Seed, Planes, Function, Kind, problem(Choice, Positives, Negatives, Bounds)) :-
    set_random(seed(Seed)),
    findall(chain(Id, Cover), (between(1, 7, Id), Cover is random(1 << 24) \/ random(1 << 24)), Chains),
    Chains = [One, Other|_],
    memberchk(Kind-Choice, [any-any(Chains), anchored-anchored([One, Other], Chains)]),
    findall(Plane, (between(2, Planes, _), Plane is random(1 << 24)), Higher),
    restrict([-1|Higher], 0x000fff, Positives),
    restrict([-1|Higher], 0xfff000, Negatives),
    maplist(random_member, [Penalty, Length, Support, Noise], [[0, 0.02, 0.6], [1, 2, 4, 5], [1, 3, 8], [0, 0.25, 0.5, 1]]),
    Bounds = bounds(Function, Penalty, Length, 1000, Support, Noise).

%   The score of a clause within the bounds, counted example by example.

worth(problem(Choice, Positives, Negatives, bounds(Function, Penalty, Most, _, Support, Noise)), Clause, Score) :-
    length(Clause, Length),
    Length =< Most,
    (   Choice = anchored(Anchors, _)
    ->  \+ intersection(Anchors, Clause, [])
    ;   true
    ),
    maplist(counted(Clause), [Positives, Negatives], [P, N]),
    P >= Support,
    N =< Noise * (P + N),
    score(Function, P, N, Gross),
    Score is Gross - Penalty * Length.

counted(Clause, Planes, Total) :-
    aggregate_all(sum(1 << Level),
                  ( between(0, 23, Example),
                    forall(member(chain(_, Cover), Clause), getbit(Cover, Example) =:= 1),
                    nth0(Level, Planes, Plane),
                    getbit(Plane, Example) =:= 1
                  ),
                  Total).

sublist([], []).
sublist([Chain|Chains], Kept) :-
    sublist(Chains, Rest),
    member(Kept, [Rest, [Chain|Rest]]).

agrees_with_brute_force(Problem) :-
    Problem = problem(Choice, Positives, Negatives, Bounds),
    memberchk(Choice, [any(Chains), anchored(_, Chains)]),
    (   aggregate_all(max(Score), (sublist(Chains, Any), worth(Problem, Any, Score)), Best)
    ->  best_clause(Choice, Positives, Negatives, Bounds, inf, Clause),
        worth(Problem, Clause, Found),
        abs(Found - Best) < 1e-9
    ;   \+ best_clause(Choice, Positives, Negatives, Bounds, inf, _)
    ).

test(finds_the_best_score, [ forall(( member(Function, [ m_estimate(0.5, 3), laplace(1), precision, coverage,
                                                         relative_accuracy(0.5) ]),
                                      member(Planes, [1, 3]),
                                      member(Kind, [any, anchored])
                                    )),
                             Wrong == [] ]) :-
    findall(Seed,
            ( between(1, 25, Seed), problem(Seed, Planes, Function, Kind, Problem), \+ agrees_with_brute_force(Problem) ),
            Wrong).

test(prefers_the_shorter_of_two_equal_clauses, Clause == [chain(c, 0b0011)]) :-
    Chains = [chain(a, 0b0111), chain(b, 0b1011), chain(c, 0b0011)],
    best_clause(any(Chains), [0b0011], [0b1100], bounds(precision, 0, 3, 5, 1, 0), inf, Clause).

test(settles_for_the_best_so_far_at_the_deadline, Lengths == [1, 2]) :-
    Choice = any([chain(a, 0b0111), chain(b, 0b1011)]),
    findall(Length,
            ( member(Deadline, [0, inf]),
              best_clause(Choice, [0b0011], [0b1100], bounds(precision, 0, 3, 5, 1, 0.4), Deadline, Clause),
              length(Clause, Length)
            ),
            Lengths).

test(weights_change_the_winner, Winners == [a, b]) :-
    findall(Id,
            ( member(Positives, [[0b0111], [0b0111, 0b0100]]),
              best_clause(any([chain(a, 0b011), chain(b, 0b100)]), Positives, [0b1000],
                          bounds(coverage, 0, 1, 5, 1, 0), inf, [chain(Id, _)])
            ),
            Winners).

:- end_tests(search).
