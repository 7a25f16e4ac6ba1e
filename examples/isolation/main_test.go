package main

func Example() {
	main()
	// Output:
	// == Lost update: the deposit overwrites the withdrawal
	//   deposit    read: balance 100
	//   withdrawal withdraw 30: balance 70
	//   deposit    write what was read plus 50: balance 150
	// rows
	//   bank      account: balance=150
	//
	// == Commutative updates: additions give 120 in either order
	//   deposit    read: balance 100
	//   withdrawal withdraw 30: balance 70
	//   deposit    credit 50: balance 120
	// rows
	//   bank      account: balance=120
	//
	// == Reread value: the deposit notices the change, and fails instead
	//   deposit    read: balance 100
	//   withdrawal withdraw 30: balance 70
	//   deposit    reread + write what was read plus 50: failed, the balance went from 100 to 70
	// rows
	//   bank      account: balance=70
	//
	// == Dirty read: the withdrawal spends a credit that is then undone
	//   deposit    credit 500: balance 600
	//   withdrawal withdraw 550: balance 50
	//   deposit    clear cheque: failed, it bounced
	//   deposit    undo credit 500: balance -450
	// rows
	//   bank      account: balance=-450
	//
	// == Pessimistic view: the credit comes after the step that can fail
	//   deposit    clear cheque: failed, it bounced
	//   withdrawal withdraw 550: failed, not enough money
	// rows
	//   bank      account: balance=100
	//
	// == By value: a small cheque takes the saga, and the bank bears the risk
	//   deposit    credit 10: balance 110
	//   withdrawal withdraw 105: balance 5
	//   deposit    clear cheque: failed, it bounced
	//   deposit    undo credit 10: balance -5
	// rows
	//   bank      account: balance=-5
	//
	// == By value: a large cheque takes one ACID transaction
	//   deposit    credit 500 + clear cheque: failed, it bounced
	//   withdrawal withdraw 550: failed, not enough money
	// rows
	//   bank      account: balance=100
	//
	// == Non-repeatable read: the statement sees two balances
	//   statement  read: balance 100
	//   withdrawal withdraw 30: balance 70
	//   statement  read again: balance 70
	// rows
	//   bank      account: balance=70
	//
	// == Semantic lock: the withdrawal is refused while the statement holds the account
	//   statement  lock + read: balance 100
	//   withdrawal lock + withdraw 30 + unlock: failed, the account is locked
	//   statement  read again + unlock: balance 100
	// rows
	//   bank      account: balance=100
}
