:- encoding(utf8).
:- module(covering,
          [ learn/6             % +Choice, +Labels, +Examples, +Effort, -Rules, -Ending
          ]).
:- use_module(library(apply), [convlist/3, exclude/3, foldl/4]).
:- use_module(library(lists), [append/3, member/2, select/3, selectchk/4]).
:- use_module(scoring, [weight/3, restrict/3, score/4]).
:- use_module(search, [best_clause/5, acceptable/3]).
:- set_prolog_flag(optimise, true).

/** <module> The covering loop

Learns an ordered list of rules, in which the first rule that matches decides.
Each turn takes a few uncovered positive examples as seeds, searches the chains
that hold for each, and puts the clauses found in a pool.  The best clause of
the pool becomes the next rule and the examples that it covers are removed.

    ?- learn(any([chain(a, 0b0111), chain(b, 0b1011)]),
             [label(yes, 0b0011, bounds(precision, 0, 2, 5, 1, 0))],
             examples([0b1111], [0, 1]), effort(1, 10, 60), Rules, Ending).
    Rules = [rule(yes, [b, a], 2, 0)],
    Ending = complete.
*/

%!  learn(+Choice, +Labels, +Examples, +Effort, -Rules, -Ending) is det.
%
%   @arg Choice   the chains, as best_clause/5 takes them.
%   @arg Labels   list of label(Name, Positives, Bounds).  All other examples
%                 are that label's negatives.
%   @arg Examples examples(Planes, Seeds): the weighted set of all examples, and
%                 the positive ones in the order in which to try them.
%   @arg Effort   effort(Seeds, Clauses, Seconds): the seeds tried for each rule,
%                 the most rules for one label, and the time limit.
%   @arg Rules    list of rule(Name, ChainIds, Positives, Negatives), with the
%                 weights of the examples that no earlier rule covers.
%   @arg Ending   `complete`, or `timeout` with the rules found so far.

learn(Choice, Labels, examples(Planes, Seeds), effort(Tries, Clauses, Seconds), Rules, Ending) :-
    get_time(Now),
    Deadline is Now + Seconds,
    findall(Clauses-Label, member(Label, Labels), Open),
    cover(task(Choice, Tries, Deadline), Open, Planes, Seeds, [], Rules, Ending).

%   Open pairs each label that may have more rules with how many.

cover(Task, Open0, Planes0, Seeds0, Pool0, Rules, Ending) :-
    Task = task(_, Tries, Deadline),
    Patience is 20 * Tries,
    sow(Seeds0, Task, Open0, Planes0, Tries-Patience, Fruitful, Untried, Found),
    append(Untried, Fruitful, Seeds),
    append(Found, Pool0, Pool1),
    convlist(rescored(Open0, Planes0), Pool1, Pool2),
    sort(1, @>=, Pool2, Ranked),
    (   Ranked = [Best|Pool]
    ->  accept(Best, Planes0, Rule, Planes),
        one_fewer(Rule, Open0, Open),
        Rules = [Rule|Rest],
        cover(Task, Open, Planes, Seeds, Pool, Rest, Ending)
    ;   Rules = [],
        (   expired(Deadline)
        ->  Ending = timeout
        ;   Ending = complete
        )
    ).

%   Search from seeds until Tries of them have given a clause or Patience have
%   given none.  A seed that gives none is never tried again.

sow(Seeds, Task, Open, Planes, Tries-Patience, Fruitful, Untried, Found) :-
    Task = task(Choice, _, Deadline),
    (   ( Seeds == [] ; Tries =:= 0 ; Patience =:= 0 ; Open == [] ; expired(Deadline) )
    ->  Fruitful = [], Untried = Seeds, Found = []
    ;   Seeds = [Seed|Rest],
        (   uncovered_label(Seed, Open, Planes, Label)
        ->  (   seed_clause(Seed, Label, Choice, Planes, Clause)
            ->  Fruitful = [Seed|Fruitful1], Found = [Clause|Found1],
                Fewer is Tries - 1,
                sow(Rest, Task, Open, Planes, Fewer-Patience, Fruitful1, Untried, Found1)
            ;   Less is Patience - 1,
                sow(Rest, Task, Open, Planes, Tries-Less, Fruitful, Untried, Found)
            )
        ;   sow(Rest, Task, Open, Planes, Tries-Patience, Fruitful, Untried, Found)
        )
    ).

expired(Deadline) :-
    get_time(Now),
    Now >= Deadline.

uncovered_label(Seed, Open, Planes, Label) :-
    member(Plane, Planes),
    getbit(Plane, Seed) =:= 1,
    !,
    member(_-Label, Open),
    Label = label(_, Positives, _),
    getbit(Positives, Seed) =:= 1,
    !.

seed_clause(Seed, Label, Choice, Planes, found(_, Label, Clause, Cover, _)) :-
    Label = label(_, Members, Bounds),
    bottom(Choice, Seed, Bottom),
    restrict(Planes, Members, Positives),
    Others is \Members,
    restrict(Planes, Others, Negatives),
    best_clause(Bottom, Positives, Negatives, Bounds, Clause),
    clause_cover(Clause, Cover).

bottom(any(Chains), Seed, any(Bottom)) :-
    true_of(Chains, Seed, Bottom).
bottom(anchored(Anchors, Chains), Seed, anchored(Held, Bottom)) :-
    true_of(Anchors, Seed, Held),
    true_of(Chains, Seed, Bottom).

true_of([], _, []).
true_of([Chain|Chains], Seed, Bottom) :-
    Chain = chain(_, Cover),
    (   getbit(Cover, Seed) =:= 1
    ->  Bottom = [Chain|Rest]
    ;   Bottom = Rest
    ),
    true_of(Chains, Seed, Rest).

clause_cover(Clause, Cover) :-
    foldl(intersect, Clause, -1, Cover).

intersect(chain(_, Chain), Cover0, Cover) :-
    Cover is Cover0 /\ Chain.

rescored(Open, Planes, found(_, Label, Clause, Cover, _), found(Score, Label, Clause, Cover, P-N)) :-
    Label = label(Name, Members, Bounds),
    memberchk(_-label(Name, _, _), Open),
    weight(Planes, Cover, All),
    Right is Cover /\ Members,
    weight(Planes, Right, P),
    N is All - P,
    acceptable(Bounds, P, N),
    Bounds = bounds(Function, Penalty, _, _, _, _),
    score(Function, P, N, Gross),
    length(Clause, Length),
    Score is Gross - Penalty * Length.

accept(found(_, label(Name, _, _), Clause0, Cover, P-N), Planes0, rule(Name, Ids, P, N), Planes) :-
    irredundant(Clause0, Clause),
    findall(Id, member(chain(Id, _), Clause), Ids),
    Uncovered is \Cover,
    restrict(Planes0, Uncovered, Planes).

%   A chain that the others imply removes no example, so it goes.

irredundant(Clause0, Clause) :-
    clause_cover(Clause0, Cover),
    (   select(_, Clause0, Shorter),
        clause_cover(Shorter, Cover)
    ->  irredundant(Shorter, Clause)
    ;   Clause = Clause0
    ).

one_fewer(rule(Name, _, _, _), Open0, Open) :-
    Label = label(Name, _, _),
    selectchk(Room-Label, Open0, Left-Label, Open1),
    Left is Room - 1,
    exclude(is_full, Open1, Open).

is_full(0-_).
