package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/logic-highlow/highlow/internal/play/bot"
)

// flagWords are what a shell offers for a flag, in whichever command.
var flagWords = map[string][]string{
	"level": bot.Levels, "vs": bot.Levels, "a": bot.Levels, "b": bot.Levels, "bot": bot.Levels, "house-level": bot.Levels,
	"format":     {"sets", "z"},
	"draft":      {"ranked", "alternating"},
	"sets":       {"1", "2", "3"},
	"seat":       {"0", "1"},
	"lang":       {"en", "ja"},
	"log-level":  {"debug", "info", "warn", "error"},
	"log-format": {"text", "json"},

	"clock": {"off"}, "draft-clock": {"off"}, "ready-clock": {"off"},
	"turn-listen": {"off"}, "redirect-listen": {"off"},
}

var completionExamples = map[string]string{
	"bash":       "  source <(highlow completion bash)",
	"zsh":        "  source <(highlow completion zsh)",
	"fish":       "  highlow completion fish | source",
	"powershell": "  highlow completion powershell | Out-String | Invoke-Expression",
}

var completeRecords = cobra.FixedCompletions([]string{"hlr", "hlu"}, cobra.ShellCompDirectiveFilterFileExt)

// addCompletion adds the command that prints scripts, and what they complete.
func addCompletion(root *cobra.Command) {
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	root.InitDefaultCompletionCmd()
	completion := subcommand(root, "completion")
	completion.Short = "Print a completion script for a shell"
	completion.Example = completionExamples["bash"] + "\n" + completionExamples["fish"]
	for _, shell := range completion.Commands() {
		shell.Example = completionExamples[shell.Name()]
	}
	for _, cmd := range withDescendants(root) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if complete := completionOf(flag); complete != nil {
				_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // each flag exists, and comes once
			}
		})
	}
}

func completionOf(flag *pflag.Flag) cobra.CompletionFunc {
	if words, ok := flagWords[flag.Name]; ok {
		return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
	}
	switch kind, _ := pflag.UnquoteUsage(flag); kind {
	case "DIR":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case "FILE", "COMMAND":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	}
	return nil
}

func withDescendants(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, child := range cmd.Commands() {
		all = append(all, withDescendants(child)...)
	}
	return all
}
