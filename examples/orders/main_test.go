package main

func Example() {
	main()
	// Output:
	// == Choreography: 10 lamps are in stock
	// order-1
	//   order     event   OrderPlaced: 8 x lamp for 80
	//   product   event   StockTaken
	//   order     event   OrderCreated
	// order-2
	//   order     event   OrderPlaced: 8 x lamp for 80
	//   product   event   StockRefused: not enough stock
	//   order     event   OrderFailed
	// rows
	//   order     orders: id=order-1 product=lamp quantity=8 status=created
	//   order     orders: id=order-2 product=lamp quantity=8 status=failed
	//   product   products: id=lamp stock=2
	//
	// == Orchestration: 10 lamps are in stock, and the customer has 200
	// order-1
	//   order     event   OrderPlaced: 8 x lamp for 80
	//   order     event   checkout.start
	//   order     command checkout.payment
	//   order     event   checkout.payment.succeeded
	//   order     command checkout.inventory
	//   order     event   checkout.inventory.succeeded
	//   order     event   checkout.ended
	//   order     event   OrderCreated
	// order-2
	//   order     event   OrderPlaced: 8 x lamp for 80
	//   order     event   checkout.start
	//   order     command checkout.payment
	//   order     event   checkout.payment.succeeded
	//   order     command checkout.inventory
	//   order     event   checkout.inventory.failed: not enough stock
	//   order     command checkout.payment.undo
	//   order     event   checkout.payment.undone
	//   order     event   checkout.ended: not enough stock
	//   order     event   OrderFailed
	// order-3
	//   order     event   OrderPlaced: 20 x lamp for 200
	//   order     event   checkout.start
	//   order     command checkout.payment
	//   order     event   checkout.payment.failed: not enough money
	//   order     event   checkout.ended: not enough money
	//   order     event   OrderFailed
	// order-4
	//   order     event   OrderPlaced: 1 x lamp for 10
	//   order     event   checkout.start
	//   order     command checkout.payment
	//   order     event   checkout.payment.succeeded
	//   order     command checkout.inventory
	//   order     event   checkout.inventory.unknown: 504 Gateway Timeout
	//   order     command checkout.inventory.undo
	//   order     event   checkout.inventory.undone
	//   order     command checkout.payment.undo
	//   order     event   checkout.payment.undone
	//   order     event   checkout.ended: 504 Gateway Timeout
	//   order     event   OrderFailed
	// rows
	//   order     orders: id=order-1 product=lamp quantity=8 status=created
	//   order     orders: id=order-2 product=lamp quantity=8 status=failed
	//   order     orders: id=order-3 product=lamp quantity=20 status=failed
	//   order     orders: id=order-4 product=lamp quantity=1 status=failed
	//   payment   accounts: id=customer-1 balance=120
	//   payment   requests: order_id=order-1 status=applied
	//   payment   requests: order_id=order-2 status=reverted
	//   payment   requests: order_id=order-4 status=reverted
	//   inventory products: id=lamp stock=2
	//   inventory requests: order_id=order-1 status=applied
	//   inventory requests: order_id=order-4 status=reverted
}
