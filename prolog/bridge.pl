:- encoding(utf8).
:- module(bridge,
          [ answer/3,           % :Goal, -Status, -Text
            print_clauses/4     % +Chains, +Anchors, +Problems, +Effort
          ]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(covering, [learn/5]).

/** <module> What Python asks of the embedded Prolog

Only text crosses the boundary: a goal goes in, and what it prints comes out.
*/

:- meta_predicate answer(0, -, -).

% Python raises this otherwise unused signal in our thread when the user presses Ctrl-C.
:- on_signal(vtalrm, _, interrupt).

interrupt(_) :-
    throw(interrupted).

%!  answer(:Goal, -Status, -Text) is det.
%
%   Status is `done` with Goal's output, or `error` with a message.

answer(Goal, Status, Text) :-
    catch(with_output_to(string(Text), Goal), Error, true),
    (   var(Error)
    ->  Status = done
    ;   Status = error,
        message_text(Error, Text)
    ).

message_text(refusal(Text0), Text) :-
    !,
    atom_string(Text0, Text).
message_text(Error, Text) :-
    format(string(Text), "~W", [Error, [quoted(true), max_depth(8)]]).

%!  print_clauses(+Chains, +Anchors, +Problems, +Effort) is det.
%
%   Print as JSON the clauses that learn/5 finds for each Examples-Bounds of
%   Problems.  Anchors is `any`, or the ids of the chains of which each clause
%   must hold one.  The problems share the time that Effort allows.

print_clauses(Written, Anchors, Problems, effort(Tries, Room, Seconds)) :-
    findall(chain(Id, Cover), (member(chain(Id, Expression), Written), Cover is Expression), Chains),
    (   Anchors == any
    ->  Choice = any(Chains)
    ;   findall(chain(Id, Cover), (member(chain(Id, Cover), Chains), memberchk(Id, Anchors)), Chosen),
        Choice = anchored(Chosen, Chains)
    ),
    get_time(Start),
    length(Problems, Count),
    findall(Clauses-Late,
            ( nth1(Number, Problems, Examples-Bounds),
              Deadline is Start + Seconds * Number / Count,
              learn(Choice, Examples, Bounds, effort(Tries, Room, Deadline), Clauses),
              get_time(Now),
              Late is max(0, Now - Deadline)
            ),
            Results),
    pairs_keys_values(Results, Theories, Delays),
    format('[~w, ~w]', [Theories, Delays]).
