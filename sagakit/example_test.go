package sagakit_test

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/internal/example"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

type (
	OrderPlaced struct {
		OrderID string
		Cents   int
	}
	ChargeCard struct {
		OrderID string
		Cents   int
	}
	CardCharged struct{ OrderID string }
)

func (OrderPlaced) Kind() string { return "OrderPlaced" }
func (ChargeCard) Kind() string  { return "ChargeCard" }
func (CardCharged) Kind() string { return "CardCharged" }

type Order struct {
	Cents int
	Paid  bool
}

func placedID(m OrderPlaced) string  { return m.OrderID }
func chargedID(m CardCharged) string { return m.OrderID }

func askForPayment(o *Order, c *sagakit.Context, m OrderPlaced) {
	o.Cents = m.Cents
	c.Send(ChargeCard(m))
}

func markPaid(o *Order, c *sagakit.Context, _ CardCharged) {
	o.Paid = true
	c.End()
}

var checkout = sagakit.MustDefine("checkout", sagakit.StartOn(placedID, askForPayment), sagakit.On(chargedID, markPaid))

func chargeAtOnce(tx *sagakit.Tx, m ChargeCard) error { return tx.Publish(CardCharged{m.OrderID}) }

func ExampleDefine() {
	saga, err := sagakit.Define("checkout", sagakit.StartOn(placedID, askForPayment), sagakit.On(chargedID, markPaid))
	example.PanicOn(err)
	fmt.Println(saga.Name())

	_, err = sagakit.Define("headless", sagakit.On(chargedID, markPaid))
	fmt.Println(err)
	// Output:
	// checkout
	// saga "headless": it needs a StartOn rule
}

func ExampleSaga_Decide() {
	placed, err := checkout.Decide("order-1", nil, OrderPlaced{"order-1", 500}, time.Now())
	example.PanicOn(err)
	fmt.Printf("sends %+v, ended: %t\n", placed.Commands, placed.Ended)

	charged, err := checkout.Decide("order-1", placed.Stored, CardCharged{"order-1"}, time.Now())
	example.PanicOn(err)
	fmt.Printf("state %+v, ended: %t\n", charged.State, charged.Ended)
	// Output:
	// sends [{OrderID:order-1 Cents:500}], ended: false
	// state {Cents:500 Paid:true}, ended: true
}

func ExampleRegister() {
	engine, stop := example.Engine()
	defer stop()
	orders := sagakit.Register(engine, checkout)
	sagakit.Handle(engine, "charge", chargeAtOnce)
	example.PanicOn(engine.Start())

	order, err := orders.Run(context.Background(), OrderPlaced{"order-1", 500})
	example.PanicOn(err)
	fmt.Printf("%+v\n", order.State)
	// Output: {Cents:500 Paid:true}
}

func ExampleHandle() {
	ctx := context.Background()
	engine, stop := example.Engine()
	defer stop()
	orders := sagakit.Register(engine, checkout)
	sagakit.Handle(engine, "charge", func(tx *sagakit.Tx, m ChargeCard) error {
		// The row and the event commit together, once.
		if _, err := tx.Exec("INSERT INTO charges VALUES (?, ?)", m.OrderID, m.Cents); err != nil {
			return err
		}
		return tx.Publish(CardCharged{m.OrderID})
	})
	example.PanicOn(engine.Start())
	example.PanicOn(engine.Update(ctx, "", func(tx *sagakit.Tx) error {
		_, err := tx.Exec("CREATE TABLE charges (order_id TEXT, cents INTEGER)")
		return err
	}))

	_, err := orders.Run(ctx, OrderPlaced{"order-1", 500})
	example.PanicOn(err)
	example.PanicOn(engine.View(ctx, func(db store.Reader) error {
		cents, err := store.Value[int](db.QueryRow("SELECT sum(cents) FROM charges"))
		fmt.Println("charged", cents)
		return err
	}))
	// Output: charged 500
}

func ExampleCall() {
	engine, stop := example.Engine()
	defer stop()
	orders := sagakit.Register(engine, checkout)
	sagakit.Call(engine, "charge", func(_ context.Context, d sagakit.Delivery, m ChargeCard) ([]sagakit.Message, error) {
		// A call to a payment provider belongs here, with d.ID as its idempotency key.
		fmt.Printf("attempt %d at charging %d for %s\n", d.Attempt, m.Cents, d.Flow)
		return []sagakit.Message{CardCharged{m.OrderID}}, nil
	})
	example.PanicOn(engine.Start())

	order, err := orders.Run(context.Background(), OrderPlaced{"order-1", 500})
	example.PanicOn(err)
	fmt.Println("paid:", order.State.Paid)
	// Output:
	// attempt 1 at charging 500 for order-1
	// paid: true
}

func ExampleNewWorker() {
	type charge struct{ Polls int }
	engine, stop := example.Engine()
	defer stop()
	orders := sagakit.Register(engine, checkout)
	poller := sagakit.NewWorker(engine, "poller", func(_ context.Context, job sagakit.Job[charge]) sagakit.Change[charge] {
		settled := job.State.Polls == 2 // stands for asking the provider
		fmt.Println(job.ID, "settled:", settled)
		return func(job *sagakit.Job[charge]) error {
			job.State.Polls++
			job.Due = job.Now.Add(time.Millisecond)
			if settled {
				job.Due = time.Time{}
				job.Publish(CardCharged{job.ID})
			}
			return nil
		}
	})
	sagakit.Handle(engine, "charge", func(tx *sagakit.Tx, m ChargeCard) error {
		return poller.Create(tx, m.OrderID, func(job *sagakit.Job[charge]) error {
			job.Due = job.Now
			return nil
		})
	})
	example.PanicOn(engine.Start())

	order, err := orders.Run(context.Background(), OrderPlaced{"order-1", 500})
	example.PanicOn(err)
	fmt.Println("paid:", order.State.Paid)
	// Output:
	// order-1 settled: false
	// order-1 settled: false
	// order-1 settled: true
	// paid: true
}

func ExampleEngine_History() {
	ctx := context.Background()
	engine, stop := example.Engine()
	defer stop()
	orders := sagakit.Register(engine, checkout)
	sagakit.Handle(engine, "charge", chargeAtOnce)
	example.PanicOn(engine.Start())
	_, err := orders.Run(ctx, OrderPlaced{"order-1", 500})
	example.PanicOn(err)

	history, err := engine.History(ctx, "order-1") // Run makes the saga's id the flow
	example.PanicOn(err)
	for _, entry := range history {
		fmt.Println(entry.Type, entry.Kind)
	}
	// Output:
	// event OrderPlaced
	// command ChargeCard
	// event CardCharged
}

func ExampleUpgrade() {
	saga := sagakit.MustDefine("checkout",
		sagakit.StartOn(placedID, askForPayment),
		sagakit.On(chargedID, markPaid),
		sagakit.Upgrade(1, func(_ int, state []byte) (Order, error) {
			var old struct{ Euros int } // version 0
			err := json.Unmarshal(state, &old)
			return Order{Cents: 100 * old.Euros}, err
		}),
	)

	storedByVersion0 := []byte(`{"state":{"Euros":5}}`)
	decision, err := saga.Decide("order-1", storedByVersion0, CardCharged{"order-1"}, time.Now())
	example.PanicOn(err)
	fmt.Printf("%+v\n", decision.State)
	// Output: {Cents:500 Paid:true}
}
