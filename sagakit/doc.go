// Package sagakit runs durable sagas on a SQL database.
//
// A saga is a pure function, declared with [Define]: its state and one message give new state and effects.
// The [Engine] runs that function in one transaction per message, and delivers what it sends through an outbox.
// Beside sagas, [Handle] runs plain handlers in the same way, [Call] runs handlers that do outside I/O, and a
// [Worker] keeps a long conversation with an outside system.
//
// # Where to begin
//
// If the work is a list of steps, each with an undo, package steps writes the saga for you. Otherwise:
//
//  1. Declare each message as a struct with a Kind method, and the state as a struct.
//  2. Give [Define] a [StartOn] rule, an [On] rule for each reply and an [OnDeadline] rule for a reply that never comes.
//  3. Test it with package sagatest, which needs no database.
//  4. Open a store from package sqlite or postgres, then call [New], [Register] and [Engine.Start].
//  5. Start sagas with [Engine.Publish], or with [PublishTx] inside a transaction of your own.
//
// # What to rely on
//
// Messages arrive in any order. One that is early waits for its saga. What a rule or a [Handle] function does takes effect
// exactly once, although the function may run again. A [Call] may be repeated, so give the other side its [Delivery] id.
// Work that keeps failing is parked for a person: see [Engine.Failures], and packages console and metrics.
package sagakit
