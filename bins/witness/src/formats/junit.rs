//! JUnit XML: one test case for each skill.

use anyhow::Result;
use guards::base::text::one_line;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::Results;

/// XML has no way to write these two at all.
fn clean(text: &str) -> String {
    one_line(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

pub fn render(results: &Results) -> Result<String> {
    let mut suite = TestSuite::new("skills");
    for skill in &results.skills {
        let remarks = skill.remarks().iter().map(|remark| clean(remark)).collect::<Vec<_>>().join("\n");
        let reason =
            skill.result.as_ref().map_or_else(String::clone, |it| format!("grade {}, {}", it.grade, it.reason()));
        let mut status = TestCaseStatus::success();
        if !results.passes(skill) {
            status = TestCaseStatus::non_success(if skill.result.is_ok() {
                NonSuccessKind::Failure
            } else {
                NonSuccessKind::Error
            });
            status.set_message(clean(&reason)).set_description(remarks.as_str());
        }
        let worst = skill.result.as_ref().ok().and_then(|assessment| assessment.signals.first());
        let file = worst.map_or_else(|| skill.file(), |raised| skill.path_of(raised.file()));
        let line = worst.and_then(|raised| raised.line);
        let mut case = TestCase::new(clean(&skill.name), status);
        case.set_classname("witness").set_system_out(format!("{}\n{remarks}", clean(&reason)).trim_end());
        case.extra
            .extend([("file".into(), clean(&file).into()), ("line".into(), line.unwrap_or(1).to_string().into())]);
        suite.add_test_case(case);
    }
    let mut report = Report::new("witness");
    report.add_test_suite(suite);
    Ok(report.to_string()?)
}
