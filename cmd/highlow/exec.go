package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/logic-highlow/highlow/internal/play/execbot"
)

// execFlags say how to run bots that are programs of their own.
type execFlags struct {
	flags   *pflag.FlagSet
	timeout time.Duration
}

func addExecFlags(flags *pflag.FlagSet) *execFlags {
	f := &execFlags{flags: flags, timeout: 10 * time.Second}
	flags.Var(pauseValue(&f.timeout), "exec-timeout", "time for a program to answer; 0 is no limit")
	flags.Lookup("exec-timeout").DefValue = f.timeout.String()
	return f
}

func commandValue(target *string) pflag.Value {
	return checkedValue("COMMAND", target, func(command string) error {
		if strings.TrimSpace(command) == "" {
			return errors.New(`want a command, such as "python3 bot.py"`)
		}
		return nil
	})
}

// command returns the command that plays for one side, or "" if a level does.
// What was typed beats the environment.
func (f *execFlags) command(levelFlag string, commandFlags ...string) (string, error) {
	var typed, command string
	if f.flags.Changed(levelFlag) {
		typed = levelFlag
	}
	for _, name := range commandFlags {
		flag := f.flags.Lookup(name)
		switch {
		case flag.Changed && typed != "":
			return "", usageError{fmt.Errorf("--%s and --%s cannot be used together", typed, name)}
		case flag.Changed:
			typed, command = name, flag.Value.String()
		case typed == "" && command == "":
			command = flag.Value.String()
		}
	}
	return command, nil
}

func (f *execFlags) start(command string) (*execbot.Program, error) {
	return execbot.Start(execbot.Config{Command: command, Timeout: f.timeout, Stderr: os.Stderr, Notify: tell})
}
