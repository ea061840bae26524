package engine

import (
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
)

// A surveySpec is survey in [dataset].
type surveySpec struct{ weight, strata, cluster setting }

func (d *datasetSpec) readSurvey(dataset *tomlfile.Table) {
	if name, isText := dataset.Value("survey").(string); isText {
		dataset.Errorf("survey", "survey is a table; write it like survey = { weight = %q }", name)
		return
	}
	t := dataset.Table("survey")
	if !dataset.IsTable("survey") {
		return
	}
	defer t.Done()
	if !t.Has("weight") { // settingOf reports one that is empty
		t.Require("weight")
	}
	s := surveySpec{settingOf(t, "weight"), settingOf(t, "strata"), settingOf(t, "cluster")}
	d.survey, d.Survey = s, &metrics.Survey{Weight: s.weight.text, Strata: s.strata.text, Cluster: s.cluster.text}
	if d.Weight != "" {
		dataset.Errorf("weight", "weight says how many rows each row stands for, and in a survey each is one respondent; remove weight or survey")
	}
	if s.strata.text != "" && fold.Equal(s.strata.text, s.cluster.text) {
		t.Errorf("cluster", "strata and cluster are the same, so each stratum would have one cluster; remove one")
	}
}
