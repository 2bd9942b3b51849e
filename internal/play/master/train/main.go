// Command train learns the master's values by self-play, on two cores:
//
//	go run ./internal/play/master/train -o internal/play/master/values/rules1.values
//
// With -challenge it instead learns to beat the master that was built in, and prints
// what that gains. One seed gives one result on processors of one kind.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"sync"

	"github.com/logic-highlow/highlow/internal/play/master"
)

func main() {
	log.SetFlags(log.Ltime)
	if err := run(os.Args[1:], os.Stdout, log.Default()); err != nil {
		log.Fatal(err)
	}
}

func run(args []string, out io.Writer, progress *log.Logger) error {
	flags := flag.NewFlagSet("train", flag.ExitOnError)
	seed := flags.Uint64("seed", 1, "the number from which all chance follows")
	steps := flags.Int("steps", 320_000, "steps of learning")
	file := flags.String("o", "", "write the values to this `file`")
	games := flags.Int("challenge", 0, "train a best response, and try it in so many sets, and a quarter as many Z matches")
	_ = flags.Parse(args) // it exits
	switch {
	case *steps < 1 || *games < 0 || (*file == "") == (*games == 0):
		return errors.New("give -o or -challenge, and at least one step")
	case *games > 0:
		return challengeBoth(*seed, *steps, *games, out, progress)
	}
	// Nobody should wait an hour to learn that the file cannot be written.
	probe, err := os.OpenFile(*file, os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.WriteFile(*file, train(*seed, *steps, progress).File(), 0o644))
}

func challengeBoth(seed uint64, steps, games int, out io.Writer, progress *log.Logger) error {
	values, err := master.Learned()
	if err != nil {
		return err
	}
	var sets, z estimate
	var wg sync.WaitGroup
	wg.Go(func() { sets = newChallenger(values, false, seed).learn(steps, progress).bestOfThree(games) })
	wg.Go(func() { z = newChallenger(values, true, seed).learn(steps, progress).measure(games/4+1, 0, 1) })
	wg.Wait()
	_, err = fmt.Fprintf(out, "A best response wins %v of matches in sets, and %v of Z matches.\n", sets, z)
	return err
}
