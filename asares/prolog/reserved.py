"""The names that a user cannot give to a predicate, by arity: Prolog, or prolog/background.pl, keeps them."""

_NAMES = {
    1: """abolish acyclic_term asserta assertz at_end_of_stream atom atomic call callable close compound current_input
    current_output current_predicate discontiguous dynamic export float flush_output get_byte get_char get_code ground
    halt initialization integer message_queue_destroy meta_predicate module_transparent multifile mutex_destroy
    mutex_lock mutex_trylock mutex_unlock nl nonvar number once peek_byte peek_char peek_code public put_byte put_char
    put_code rational read retract retractall set_input set_output string table thread_detach thread_get_message
    thread_initialization thread_local thread_peek_message thread_self throw var volatile write write_canonical writeq
    """,
    2: """atom_chars atom_codes atom_length call char_code char_conversion clause close copy_term
    current_char_conversion current_prolog_flag downcase_atom get_byte get_char get_code goal_expansion is keysort
    length member message_queue_create message_queue_property mutex_create mutex_property number_chars number_codes
    peek_byte peek_char peek_code phrase predicate_property put_byte put_char put_code read read_term set_prolog_flag
    set_stream_position sort stream_property subsumes_term term_expansion term_variables thread_get_message
    thread_peek_message thread_property thread_send_message thread_signal unify_with_occurs_check with_mutex write
    write_canonical write_term writeq
    """,
}
RESERVED = {arity: frozenset(names.split()) for arity, names in _NAMES.items()}
