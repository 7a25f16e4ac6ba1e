// Package sagakit runs durable sagas on a SQL database.
//
// A saga is a pure function, declared with [Define]: its state and one message give new state and effects.
// The [Engine] runs that function in one transaction per message, and delivers what it sends through an outbox.
// Beside sagas, [Handle] runs plain handlers in the same way, [Call] runs handlers that do outside I/O, and a
// [Worker] keeps a long conversation with an outside system.
package sagakit
