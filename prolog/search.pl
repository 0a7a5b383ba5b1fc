:- encoding(utf8).
:- module(search,
          [ best_clause/6,      % +Choice, +Positives, +Negatives, +Bounds, +Deadline, -Clause
            acceptable/3        % +Bounds, +Positives, +Negatives
          ]).
:- use_module(scoring, [weight/3, restrict/3, score/4, least_positives/5]).
:- set_prolog_flag(optimise, true).

/** <module> The search for one clause

A chain is a group of literals that hangs from the head, such as
`suc(V,C), colon(C)`.  It arrives as chain(Id, Cover), where Cover is the set
of examples for which it holds.  A clause is a list of chains, so to refine a
clause is to intersect two sets.  The chains to choose from are either
any(Chains) or anchored(Anchors, Chains), if a clause must hold one of Anchors.

The search lengthens clauses by one chain at a time and prunes in two ways,
neither of which can lose the best clause:

  - A clause with too few positives to beat the best so far, even if it lost
    all its negatives, is dropped.
  - A chain that removes no negative from a clause, or too many positives, is
    not tried on any refinement of that clause.

Of what is left, the best Beam clauses go on to the next length.  Whenever no
more than that are left, the search is exhaustive.

Bounds is bounds(Function, Penalty, Length, Beam, Support, Noise).  Each chain
takes Penalty off a clause's score.
*/

%!  best_clause(+Choice, +Positives, +Negatives, +Bounds, +Deadline, -Clause) is semidet.
%
%   Clause is the acceptable list of chains with the best score, and of those
%   the shortest.  Positives and Negatives are weighted sets.  At the time
%   Deadline the search settles for the best so far.

best_clause(Choice, Positives, Negatives, Bounds, Deadline, Clause) :-
    Bounds = bounds(Function, _, Length, _, Support, _),
    weight(Positives, -1, P),
    weight(Negatives, -1, N),
    P >= Support,
    score(Function, P, N, Score),
    (   Choice = any(_),
        acceptable(Bounds, P, N)
    ->  Best0 = best(Score, [])
    ;   Best0 = none
    ),
    Limit is P + 1,
    deepen(Length, [node([], Positives, Negatives, N, Choice)], Bounds-Deadline, Support-Limit, Best0, best(_, Clause)).

%!  acceptable(+Bounds, +Positives, +Negatives) is semidet.

acceptable(bounds(_, _, _, _, Support, Noise), P, N) :-
    P >= Support,
    N =< Noise * (P + N).

deepen(Length, Nodes, Bounds-Deadline, Least0-Limit, Best0, Best) :-
    (   ( Length =:= 0 ; Nodes == [] )
    ->  Best = Best0
    ;   Bounds = bounds(Function, Penalty, _, Beam, _, _),
        refine_all(Nodes, Function, Least0, Deadline, Steps),
        sort(1, @>=, Steps, Ranked),
        handicap(Best0, Penalty, Rival),
        improve(Ranked, Bounds, Rival, Best1),
        (   handicap(Best1, Penalty, best(Score, _))
        ->  least_positives(Function, Score, Least0, Limit, Least)
        ;   Least = Least0
        ),
        (   get_time(Now), Now < Deadline
        ->  promising(Ranked, Beam, Least, [], Next)
        ;   Next = []
        ),
        Shorter is Length - 1,
        deepen(Shorter, Next, Bounds-Deadline, Least-Limit, Best1, Best)
    ).

%   What a clause with one more chain has to beat.

handicap(none, _, none).
handicap(best(Score0, Clause), Penalty, best(Score, Clause)) :-
    Score is Score0 + Penalty.

refine_all([], _, _, _, []).
refine_all([node(Clause, Positives, Negatives, N, Choice)|Nodes], Function, Least, Deadline, Steps) :-
    Parent = parent(Clause, Positives, Negatives, Useful),
    (   Choice = any(Chains)
    ->  refine(Chains, Positives, Negatives, N, Function, Least, Parent, Useful, Steps, Rest)
    ;   Choice = anchored(Anchors, Useful),     % an anchor need not remove a negative
        refine(Anchors, Positives, Negatives, inf, Function, Least, Parent, _, Steps, Rest)
    ),
    (   get_time(Now), Now < Deadline
    ->  refine_all(Nodes, Function, Least, Deadline, Rest)
    ;   Rest = []
    ).

%   The hot loop.  A step is only weighed here; few become nodes.

refine([], _, _, _, _, _, _, [], Steps, Steps).
refine([Chain|Chains], Positives, Negatives, N0, Function, Least, Parent, Useful, Steps, Rest) :-
    Chain = chain(_, Cover),
    weight(Positives, Cover, P),
    (   P >= Least,
        weight(Negatives, Cover, N),
        N < N0
    ->  score(Function, P, N, Score),
        Useful = [Chain|Useful1],
        Steps = [step(Score, P, N, Chain, Parent)|Steps1]
    ;   Useful = Useful1,
        Steps = Steps1
    ),
    refine(Chains, Positives, Negatives, N0, Function, Least, Parent, Useful1, Steps1, Rest).

improve([], _, Best, Best).
improve([step(Score, P, N, Chain, parent(Clause, _, _, _))|Steps], Bounds, Best0, Best) :-
    (   Best0 = best(Score0, _),
        Score =< Score0
    ->  Best = Best0
    ;   acceptable(Bounds, P, N)
    ->  Best = best(Score, [Chain|Clause])
    ;   improve(Steps, Bounds, Best0, Best)
    ).

%   The first Room steps that can still win, one for each distinct cover.

promising([], _, _, _, []).
promising([step(_, P, N, Chain, parent(Clause, Positives0, Negatives0, Useful))|Steps], Room, Least, Seen, Nodes) :-
    (   Room =:= 0
    ->  Nodes = []
    ;   P >= Least,
        N > 0,
        Chain = chain(_, Cover),
        restrict(Positives0, Cover, Positives),
        restrict(Negatives0, Cover, Negatives),
        \+ memberchk(Positives-Negatives, Seen)
    ->  Nodes = [node([Chain|Clause], Positives, Negatives, N, any(Useful))|Rest],
        Left is Room - 1,
        promising(Steps, Left, Least, [Positives-Negatives|Seen], Rest)
    ;   promising(Steps, Room, Least, Seen, Nodes)
    ).
