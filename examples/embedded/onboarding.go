package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tripsaga/tripsaga/examples/embedded/db"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/postgres"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

type account struct{ Email string }

var onboarding = steps.MustDefine("onboarding",
	steps.Func("workspace", createWorkspace).Undo(deleteWorkspace),
	steps.Func("billing", openBilling),
)

// These three stand for calls to other services.

func createWorkspace(_ context.Context, _ string, a account) error {
	fmt.Println("  workspace created for", a.Email)
	return nil
}

func deleteWorkspace(_ context.Context, _ string, a account) error {
	fmt.Println("  workspace deleted for", a.Email)
	return nil
}

func openBilling(_ context.Context, _ string, a account) error {
	if strings.HasPrefix(a.Email, "declined") {
		return steps.Refuse(errors.New("the card was declined"))
	}
	return nil
}

// recordOutcome runs the service's own queries, exactly once, in the engine's transaction.
func recordOutcome(tx *sagakit.Tx, ended steps.Ended[account]) error {
	outcome := db.SetStatusParams{Email: ended.Data.Email, Status: "active"}
	if ended.Failed() {
		outcome.Status = "refused: " + ended.Failure.Reason
	}
	return db.New(postgres.DBTX{Tx: tx}).SetStatus(context.Background(), outcome)
}
