//! What running into an obstacle sets off, such as a slowdown or a lost second.

use arcade::rules::{logic::*, *};

use super::person::Person;

/// Starts actions when the runner runs into this obstacle. Put it beside a Person script.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f2b96d04-7c3e-4a58-9e61-0d8a45c7b3e9")]
#[visit(optional)]
pub struct Bump {
    /// What it does. The runner is the one who sets these off, and a shield spares it all of them.
    pub actions: Tunable<Vec<Action>>,
}

impl ActorScript for Bump {
    fn side(&self) -> Side {
        Side::Enemies
    }

    fn action_lists(&self) -> Vec<&[Action]> {
        vec![&self.actions]
    }
}

impl Validate for Bump {
    fn validate(&self, validator: &mut Validator) {
        let node = validator.node;
        let is_on_person = node.has_script::<Person>();
        let is_alone = node.try_get_scripts::<Self>().count() == 1;
        let problem = "a Bump works only beside a Person script; move it to that node";
        validator.require(is_on_person, "actions", problem);
        let problem = "a node can have only one Bump; put all the actions in one";
        validator.require(is_alone, "actions", problem);
        validate_actions(&self.actions, "actions", validator);
    }
}

impl ScriptTrait for Bump {}
