:- encoding(utf8).
:- module(bridge,
          [ answer/3,           % :Goal, -Status, -Text
            print_rules/5       % +Chains, +Anchors, +Labels, +Examples, +Effort
          ]).
:- use_module(covering, [learn/6]).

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

%!  print_rules(+Chains, +Anchors, +Labels, +Examples, +Effort) is det.
%
%   Print the result of learn/6 as JSON.  Anchors is `any`, or the ids of the
%   chains of which each clause must hold one.

print_rules(Chains, Anchors, Labels, Examples, Effort) :-
    (   Anchors == any
    ->  Choice = any(Chains)
    ;   findall(chain(Id, Cover), (member(chain(Id, Cover), Chains), memberchk(Id, Anchors)), Chosen),
        Choice = anchored(Chosen, Chains)
    ),
    learn(Choice, Labels, Examples, Effort, Rules, Ending),
    findall([Label, Ids, P, N], member(rule(Label, Ids, P, N), Rules), Rows),
    format('["~w", ~w]', [Ending, Rows]).
