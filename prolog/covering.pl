:- encoding(utf8).
:- module(covering,
          [ learn/5             % +Choice, +Examples, +Bounds, +Effort, -Clauses
          ]).
:- use_module(library(apply), [convlist/3, foldl/4, include/3]).
:- use_module(library(lists), [append/3, member/2, select/3]).
:- use_module(scoring, [weight/3, restrict/3, score/4]).
:- use_module(search, [best_clause/6, acceptable/3]).
:- set_prolog_flag(optimise, true).

/** <module> The covering loop

Each turn takes a few uncovered positive examples as seeds, searches the chains
that hold for each, and puts the clauses found in a pool.  The best clause of
the pool is kept, and the examples that it covers are removed.

    ?- learn(any([chain(a, 0b0111), chain(b, 0b1011)]),
             examples([0b0011], [0b1100], [0, 1]),
             bounds(precision, 0, 2, 5, 1, 0), effort(1, 10, inf), Clauses).
    Clauses = [[b, a]].
*/

%!  learn(+Choice, +Examples, +Bounds, +Effort, -Clauses) is det.
%
%   @arg Choice   the chains, as best_clause/6 takes them; so are Bounds.
%   @arg Examples examples(Positives, Negatives, Seeds): two weighted sets, and
%                 the positives in the order in which to try them.
%   @arg Effort   effort(Tries, Room, Deadline): the seeds tried for each clause,
%                 the most clauses, and the time at which to settle for the pool.
%   @arg Clauses  lists of chain ids.

learn(Choice0, Examples, Bounds, effort(Tries, Room, Deadline), Clauses) :-
    Examples = examples(Positives, _, _),
    Bounds = bounds(_, _, _, _, Support, _),
    narrowed(Choice0, include(supported(Positives, Support)), Choice),
    cover(Room, task(Choice, Bounds, Tries, Deadline), Examples, [], Clauses).

narrowed(any(Chains0), Filter, any(Chains)) :-
    call(Filter, Chains0, Chains).
narrowed(anchored(Anchors0, Chains0), Filter, anchored(Anchors, Chains)) :-
    call(Filter, Anchors0, Anchors),
    call(Filter, Chains0, Chains).

supported(Positives, Support, chain(_, Cover)) :-
    weight(Positives, Cover, Weight),
    Weight >= Support.

cover(Room, Task, examples(Positives0, Negatives0, Seeds0), Pool0, Clauses) :-
    Task = task(Choice, Bounds, Tries, _),
    Patience is 10 * Tries,
    (   Room > 0,
        sow(Seeds0, Task, Positives0-Negatives0, Tries-Patience, Fruitful, Untried, Found),
        append(Found, Pool0, Pool1),
        convlist(rescored(Positives0-Negatives0, Bounds), Pool1, Pool2),
        sort(1, @>=, Pool2, [found(_, Clause0, Cover)|Pool])
    ->  irredundant(Choice, Clause0, Cover, Clause),
        findall(Id, member(chain(Id, _), Clause), Ids),
        Clauses = [Ids|Rest],
        Uncovered is \Cover,
        restrict(Positives0, Uncovered, Positives),
        restrict(Negatives0, Uncovered, Negatives),
        append(Untried, Fruitful, Seeds),
        Left is Room - 1,
        cover(Left, Task, examples(Positives, Negatives, Seeds), Pool, Rest)
    ;   Clauses = []
    ).

%   Search from seeds until Tries of them have given a clause or Patience have
%   given none.  A seed that is covered, or gives none, is never tried again.

sow(Seeds, Task, Positives-Negatives, Tries-Patience, Fruitful, Untried, Found) :-
    Task = task(Choice, Bounds, _, Deadline),
    (   ( Seeds == [] ; Tries =:= 0 ; Patience =:= 0 ; get_time(Now), Now >= Deadline )
    ->  Fruitful = [], Untried = Seeds, Found = []
    ;   Seeds = [Seed|Rest],
        (   \+ ( member(Plane, Positives), getbit(Plane, Seed) =:= 1 )
        ->  sow(Rest, Task, Positives-Negatives, Tries-Patience, Fruitful, Untried, Found)
        ;   narrowed(Choice, true_of(Seed), Bottom),
            best_clause(Bottom, Positives, Negatives, Bounds, Deadline, Clause)
        ->  clause_cover(Clause, Cover),
            Fruitful = [Seed|Fruitful1],
            Found = [found(_, Clause, Cover)|Found1],
            Fewer is Tries - 1,
            sow(Rest, Task, Positives-Negatives, Fewer-Patience, Fruitful1, Untried, Found1)
        ;   Less is Patience - 1,
            sow(Rest, Task, Positives-Negatives, Tries-Less, Fruitful, Untried, Found)
        )
    ).

true_of(Seed, Chains, Bottom) :-
    (   Chains = [Chain|Rest]
    ->  Chain = chain(_, Cover),
        (   getbit(Cover, Seed) =:= 1
        ->  Bottom = [Chain|Bottom1]
        ;   Bottom = Bottom1
        ),
        true_of(Seed, Rest, Bottom1)
    ;   Bottom = []
    ).

clause_cover(Clause, Cover) :-
    foldl(intersect, Clause, -1, Cover).

intersect(chain(_, Chain), Cover0, Cover) :-
    Cover is Cover0 /\ Chain.

rescored(Positives-Negatives, Bounds, found(_, Clause, Cover), found(Score, Clause, Cover)) :-
    weight(Positives, Cover, P),
    weight(Negatives, Cover, N),
    acceptable(Bounds, P, N),
    Bounds = bounds(Function, Penalty, _, _, _, _),
    score(Function, P, N, Gross),
    length(Clause, Length),
    Score is Gross - Penalty * Length.

%   A chain that the others imply removes no example, so it goes, unless it is
%   the clause's last anchor.

irredundant(Choice, Clause0, Cover, Clause) :-
    (   select(_, Clause0, Shorter),
        clause_cover(Shorter, Cover),
        allows(Choice, Shorter)
    ->  irredundant(Choice, Shorter, Cover, Clause)
    ;   Clause = Clause0
    ).

allows(any(_), _).
allows(anchored(Anchors, _), Clause) :-
    member(Chain, Clause),
    memberchk(Chain, Anchors).
