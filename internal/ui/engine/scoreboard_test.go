package engine

import (
	"fmt"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/quiz"
)

func TestScoreboardOrders(t *testing.T) {
	p, saved := newPage(t), ""
	var crowd strings.Builder
	for i := range maxQuizPlayers + 1 {
		fmt.Fprintln(&crowd, "P", i)
	}
	for i, step := range []struct {
		quizOrder
		refused quiz.Code
		leader  string
	}{
		{quizOrder{Do: "show"}, quiz.Malformed, ""},
		{quizOrder{Do: "start", Text: crowd.String()}, quiz.ManyPlayers, ""},
		{quizOrder{Do: "start", Text: "Aoi\nplayer,result\n" + strings.Repeat(",through\n", 2)}, quiz.NoPlayers, ""},
		{quizOrder{Do: "start", Text: "Aoi", Stages: "many"}, quiz.BadStages, ""},
		{quizOrder{Do: "start", Text: "Aoi", Stages: "1:1"}, "", "Aoi Stage1"},
		{quizOrder{Do: "seat", Row: quiz.Row{Player: "Ren"}}, "", "Aoi Stage1"},
		{quizOrder{Do: "add", Row: quiz.Row{Player: "Ren", Result: quiz.Correct}}, "", "Ren 1st"},
		{quizOrder{Do: "add", Row: quiz.Row{Player: "Ren", Result: quiz.Wrong}}, quiz.Won, ""},
		{quizOrder{Do: "unseat", Row: quiz.Row{Player: "Ren"}}, quiz.Answered, ""},
		{quizOrder{Do: "undo"}, "", "Aoi Stage1"},
		{quizOrder{Do: "undo"}, "", "Aoi Stage1"},
		{quizOrder{Do: "unseat", Row: quiz.Row{Player: "Aoi"}}, "", "Ren Stage1"},
		{quizOrder{Do: "unseat", Row: quiz.Row{Player: "Ren"}}, quiz.NoPlayers, ""},
		{quizOrder{Do: "add", Row: quiz.Row{Player: "Ren", Result: quiz.Correct}}, "", "Ren 1st"},
		{quizOrder{Do: "add", Row: quiz.Row{Result: quiz.Through}}, quiz.Finished, ""},
		{quizOrder{Do: "start", Text: "highlow scoreboard,1\nstage,2,1\nseat,Aoi\nplayer,result\nAoi,o", Stages: "1:1"}, "", "Aoi Stage1"},
	} {
		step.Saved = saved
		p.send(Message{Type: "scoreboard", ID: 1, JSON: encode(step.quizOrder)})
		reply := decode[struct {
			Refusal quiz.Refusal
			Board   *struct {
				Saved   string
				Players []struct{ Name, Text string }
			}
		}](t, p.await("reply"))
		leader := ""
		if b := reply.Board; b != nil {
			saved, leader = b.Saved, b.Players[0].Name+" "+b.Players[0].Text
		}
		if reply.Refusal.Code != step.refused || leader != step.leader {
			t.Errorf("step %d: %q leads, and the refusal is %q", i, leader, reply.Refusal.Code)
		}
	}
}
