#include "app/viewer/status.hpp"

#include <gmock/gmock.h>

namespace pliant {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Status, NamesTheCostOfTheStep) {
  StepReport report;
  report.time = 0.5;
  report.ms = 3.14;
  report.iterations = 14;
  report.contacts = 120;
  EXPECT_THAT(describe_step(report), AllOf(HasSubstr("3.1 ms"), HasSubstr("14 iterations"),
                                           HasSubstr("120 contacts"), Not(HasSubstr("budget"))));
  report.converged = false;
  EXPECT_THAT(describe_step(report), HasSubstr("budget spent"));
}

TEST(Status, NamesTheHandleThatLagsMost) {
  Model model;
  model.handles.resize(2);
  model.handles[0].description.name = "floor";
  model.handles[1].description.name = "press";
  StepReport report;
  EXPECT_EQ(step_warning(model, report), "");
  report.handles.resize(2);
  EXPECT_EQ(step_warning(model, report), "");
  report.handles[0].lag = 0.01;
  report.handles[1].lag = 0.25;
  EXPECT_THAT(step_warning(model, report), AllOf(HasSubstr("\"press\""), HasSubstr("0.25 m")));
}

}  // namespace
}  // namespace pliant
